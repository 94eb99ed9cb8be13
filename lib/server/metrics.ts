import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { hashOf } from '@/lib/auth/secrets';
import { fail } from '@/lib/evaluator/errors';
import { bearerToken } from '@/lib/http/bearer';
import type { Store } from '@/lib/store/store';

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];

export interface Served {
  /** Node's parser knows a fixed list of them. */
  method: string;
  route: string;
  status: number;
  ms: number;
}

/** What Prometheus scrapes. No label holds a name, or anything else that a caller can choose. */
export class Metrics {
  private readonly registry = new Registry();
  private readonly requests = new Counter({
    name: 'grantline_http_requests_total',
    help: 'Requests answered',
    labelNames: ['method', 'route', 'status'],
    registers: [this.registry],
  });
  private readonly durations = new Histogram({
    name: 'grantline_http_request_duration_seconds',
    help: 'Time from a request to the end of its reply',
    labelNames: ['route'],
    buckets: SECONDS,
    registers: [this.registry],
  });
  private readonly databaseUp = this.gauge('database_up', '1 if the database answered this scrape');
  private readonly revision = this.gauge('revision', 'The head of the log');
  private readonly waiting = this.gauge('outbox_waiting', 'Mails and webhook calls that are yet to be sent');
  private readonly givenUp = this.gauge('outbox_given_up', 'Mails and webhook calls that will not be tried again');

  constructor(
    private readonly store: Store,
    private readonly token: string,
  ) {
    collectDefaultMetrics({ register: this.registry });
  }

  count({ method, route, status, ms }: Served): void {
    this.requests.inc({ method, route, status });
    this.durations.observe({ route }, ms / 1000);
  }

  async scrape(authorization: string | undefined): Promise<Response> {
    // Comparing hashes lets the time taken say nothing of the token.
    if (hashOf(bearerToken(authorization) ?? '') !== hashOf(this.token)) {
      fail('UNAUTHENTICATED', "Send GRANTLINE_METRICS_TOKEN as 'Authorization: Bearer TOKEN'.");
    }
    await this.readDatabase().then(
      () => this.databaseUp.set(1),
      () => this.databaseUp.set(0),
    );
    return new Response(await this.registry.metrics(), {
      headers: { 'content-type': this.registry.contentType, 'cache-control': 'no-store' },
    });
  }

  private async readDatabase(): Promise<void> {
    const { outbox } = this.store.db;
    this.revision.set(await this.store.read((state) => state.revision));
    this.waiting.set(await outbox.count({ where: { dueAt: { not: null } } }));
    this.givenUp.set(await outbox.count({ where: { dueAt: null } }));
  }

  private gauge(name: string, help: string): Gauge {
    return new Gauge({ name: `grantline_${name}`, help, registers: [this.registry] });
  }
}
