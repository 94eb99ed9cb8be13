import { Mutex } from 'async-mutex';
import { failureOf } from '@/lib/failure';
import { log } from '@/lib/log';
import type { Store } from '@/lib/store/store';
import { claimNext, markFailed, markSent, type Channel, type OutboxRow } from './outbox';

/** Sends one channel's rows: several at once but one to an address, so that a slow address holds up only itself. */
export class Dispatcher {
  private readonly claiming = new Mutex();
  private readonly busyAddresses = new Set<string>();
  private readonly underWay = new Set<Promise<void>>();
  private stopped = false;

  constructor(
    private readonly store: Store,
    private readonly channel: Channel,
    private readonly atOnce: number,
    private readonly send: (row: OutboxRow) => Promise<void>,
  ) {}

  /** Starts on what is due, and does not wait for it. Each send that ends starts the next. */
  run(): Promise<void> {
    return this.claiming.runExclusive(async () => {
      while (!this.stopped && this.busyAddresses.size < this.atOnce) {
        const row = await claimNext(this.store, this.channel, [...this.busyAddresses]);
        if (!row) return;
        this.busyAddresses.add(row.address);
        const work: Promise<void> = this.attempt(row)
          .finally(() => this.busyAddresses.delete(row.address))
          .then(() => this.run())
          .catch((err: unknown) => log.error({ err }, 'The outbox failed'))
          .finally(() => this.underWay.delete(work));
        this.underWay.add(work);
      }
    });
  }

  async idle(): Promise<void> {
    while (this.underWay.size > 0) await Promise.all(this.underWay);
  }

  /** Lets what is being sent end, since breaking it off could send it twice. */
  finish(): Promise<void> {
    this.stopped = true;
    return this.idle();
  }

  private attempt(row: OutboxRow): Promise<void> {
    return this.send(row).then(
      () => markSent(this.store, row),
      (error) => markFailed(this.store, row, failureOf(error).message),
    );
  }
}
