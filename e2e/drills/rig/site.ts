import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { ADMIN, Installation } from '../../fixtures/installation';

export interface Reply {
  /** 0 when the connection broke, so that nothing is known. */
  status: number;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  body: any;
}

export async function call(url: string, init: RequestInit = {}): Promise<Reply> {
  const reply = await fetch(url, init)
    .then(async (response) => ({
      status: response.status,
      text: await response.text(),
      type: response.headers.get('content-type'),
    }))
    .catch(() => ({ status: 0, text: '', type: '' }));
  return {
    status: reply.status,
    body: reply.type?.startsWith('application/json') ? JSON.parse(reply.text) : reply.text,
  };
}

export function succeeded({ status, body }: Reply) {
  expect(status, JSON.stringify(body)).toBe(200);
  return body;
}

/** One process of a site, called as a script would call it. */
export class Server extends Installation {
  constructor(
    readonly site: Site,
    env: Record<string, string>,
  ) {
    super({ env: { ...site.env, ...env }, prefix: site.prefix });
  }

  async api(path: string, data?: object, as = ADMIN) {
    const headers = { ...(await this.site.bearer(as)), 'content-type': 'application/json' };
    const url = this.url + (path.startsWith('/') ? path : `/api/v1/${path}`);
    return call(url, data ? { method: 'POST', headers, body: JSON.stringify(data) } : { headers });
  }

  sql(sql: string, as = ADMIN) {
    return this.api('sql', { sql }, as);
  }

  check(principal: string, name: string, privilege = 'SELECT') {
    return this.api(`check?${new URLSearchParams({ principal, privilege, kind: 'TABLE', name })}`);
  }

  async allows(principal: string, name: string, privilege?: string): Promise<boolean> {
    return succeeded(await this.check(principal, name, privilege)).allowed;
  }

  async untilHealthy() {
    await expect.poll(async () => (await call(`${this.url}/healthz`)).status).toBe(200);
  }
}

/** One database, with any number of servers and the command line on it. */
export class Site {
  readonly folder = mkdtempSync(join(tmpdir(), 'grantline-drill-'));
  readonly env: Record<string, string>;
  /** A command that its processes are run through. */
  prefix: string[] = [];
  readonly tokens = new Map<string, Promise<{ authorization: string }>>();
  private readonly servers: Server[] = [];

  constructor(readonly databaseUrl = '') {
    this.env = { DATABASE_URL: databaseUrl, GRANTLINE_DATA_DIR: join(this.folder, 'data'), GRANTLINE_ADMIN: ADMIN };
  }

  /** Not started yet. */
  server(env: Record<string, string> = {}) {
    return this.servers[this.servers.push(new Server(this, env)) - 1];
  }

  start(count: number, env: Record<string, string> = {}) {
    return Promise.all(Array.from({ length: count }, () => this.server(env).start()));
  }

  cli(...args: string[]) {
    return this.server().cli(...args);
  }

  run(...args: string[]) {
    return this.server().run(...args);
  }

  bearer(principal: string) {
    if (!this.tokens.has(principal)) this.tokens.set(principal, this.server().bearer(principal));
    return this.tokens.get(principal);
  }

  /** Behind the product's back. */
  async query(text: string) {
    if (this.databaseUrl) {
      const client = await this.connect();
      return (await client.query(text).finally(() => client.end())).rows;
    }
    const sqlite = new Sqlite(join(this.env.GRANTLINE_DATA_DIR, 'grantline.db'));
    try {
      const statement = sqlite.prepare(text);
      return statement.reader ? statement.all() : (statement.run(), []);
    } finally {
      sqlite.close();
    }
  }

  async connect() {
    const client = new pg.Client(this.databaseUrl).on('error', () => {});
    await client.connect();
    return client;
  }

  /** Holds a lock in PostgreSQL until that many processes wait for it, so that they are sure to race. */
  async race<Result>(lock: string, runners: number, work: () => Promise<Result>) {
    const holder = await this.connect();
    await holder.query(`BEGIN; ${lock}`);
    const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    const lineUp = expect
      .poll(async () => (await this.query(waiting)).length, { intervals: [100], timeout: 120_000 })
      .toBeGreaterThanOrEqual(runners);
    return (await Promise.all([work(), lineUp.finally(() => holder.end())]))[0];
  }

  /** No gap, a whole chain, and rows that equal the replay. */
  async verify() {
    const verdict = JSON.parse((await this.cli('verify', '--json')).stdout);
    expect(verdict).toMatchObject({ sound: true, problems: [] });
    return verdict;
  }

  async dispose() {
    await Promise.all(this.servers.map((server) => server.stop('SIGKILL').then(() => server.dispose())));
    rmSync(this.folder, { recursive: true, force: true });
  }
}
