import { setTimeout } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { ADMIN } from '../../fixtures/installation';
import { call, succeeded, type Reply, type Server } from './site';

export const [ANA, BOB, CY] = ['ana', 'bob', 'cy'].map((name) => `${name}@example.com`);
export const SHOP = `
  CREATE USER \`${ANA}\`; CREATE USER \`${BOB}\`; CREATE USER \`${CY}\`; CREATE CATALOG shop; CREATE SCHEMA shop.sales;
  GRANT USE CATALOG, USE SCHEMA, BROWSE ON CATALOG shop TO \`account users\`;
  CREATE TABLE shop.sales.orders (id INT); GRANT SELECT ON TABLE shop.sales.orders TO \`${ANA}\`;`;
export const ORDERS = 'shop.sales.orders';
const IMPORTED_TABLES = 400;

/** `sent` may or may not have been saved. */
type Fate = 'sent' | 'acknowledged';
type Step = 'granted' | 'revoked' | 'asked' | 'approved';
export type Work = (anyServer: () => Server) => Promise<unknown>;

export function importOf(schema: string, tables = IMPORTED_TABLES) {
  const rows = Array.from({ length: tables }, (_, n) => `${ANA},SELECT,TABLE,shop.${schema}.t${n}`);
  return ['Principal,ActionType,ObjectType,ObjectKey', ...rows].join('\n');
}

/** An import answers 200 at once and tells how it goes, so its last line is its real reply. */
function outcomeOf(reply: Reply): Reply {
  if (reply.status !== 200) return reply;
  const { report, failure } = JSON.parse(reply.body.trimEnd().split('\n').at(-1));
  return report
    ? { status: 200, body: report }
    : { status: failure?.code === 'UNAVAILABLE' ? 503 : 500, body: failure };
}

/** Makes change sets whose parts can be told apart afterwards, and remembers what the servers said of each. */
export class Ledger {
  readonly statuses: number[] = [];
  /** Of the acknowledged scripts. */
  readonly revisions: number[] = [];
  private readonly tables = new Map<string, Partial<Record<Step, Fate>>>();
  private readonly imports = new Map<string, Fate>();

  static async open(server: Server) {
    succeeded(await server.sql(SHOP));
    await server.site.bearer(CY);
    return new Ledger();
  }

  get acknowledged() {
    return this.statuses.filter((status) => status === 200).length;
  }

  /** A table with two grants, and for every second one the two revokes. */
  readonly grantAndRevoke: Work = async (anyServer) => {
    const isRevoked = this.tables.size % 2 === 0;
    const name = await this.createTable(anyServer());
    if (!name || !isRevoked) return;
    const revokes = [ANA, BOB].map((user) => `REVOKE SELECT ON TABLE shop.sales.${name} FROM \`${user}\``);
    await this.step(name, 'revoked', () => anyServer().sql(revokes.join(';')));
  };

  readonly askAndApprove: Work = async (anyServer) => {
    const name = await this.createTable(anyServer());
    const wish = { kind: 'TABLE', name: `shop.sales.${name}`, privileges: ['SELECT', 'MODIFY'], reason: 'For a drill' };
    const request = name && (await this.step(name, 'asked', () => anyServer().api('requests', wish, CY)));
    if (request) await this.step(name, 'approved', () => anyServer().api(`requests/${request.id}/approve`, {}));
  };

  /** The console's import, which nothing else may come before. */
  importing(cookie: string, tables?: number): Work {
    return async (anyServer) => {
      const [server, schema] = [anyServer(), `import${this.imports.size}_of_${tables ?? IMPORTED_TABLES}`];
      const { status, body: head } = await server.sql('SHOW GRANTS ON CATALOG shop', ADMIN);
      if (status !== 200) return;
      const body = new FormData();
      body.set('file', new File([importOf(schema, tables)], 'grants.csv'));
      body.set('previewed', String(head.revision));
      this.imports.set(schema, 'sent');
      const headers = { cookie, 'x-requested-with': 'drill', origin: server.url };
      const reply = outcomeOf(await call(`${server.url}/api/console/import`, { method: 'POST', headers, body }));
      if (this.note(reply)) this.imports.set(schema, 'acknowledged');
      return reply;
    };
  }

  /** Runs each lane again and again, over the servers in turn. Gives the function that stops them. */
  load(servers: Server[], lanes: Work[]) {
    let [turn, isStopped] = [0, false];
    const running = lanes.map(async (work) => {
      while (!isStopped)
        await work(() => servers[turn++ % servers.length]).then(() =>
          setTimeout(this.statuses.at(-1) === 200 ? 0 : 50),
        );
    });
    return async () => {
      isStopped = true;
      await Promise.all(running);
    };
  }

  async untilMore(count: number) {
    const goal = this.acknowledged + count;
    await expect
      .poll(() => this.acknowledged, { intervals: [10], timeout: 40_000 + count * 200 })
      .toBeGreaterThanOrEqual(goal);
  }

  /** Every acknowledged change is in the rows, none is half there, and the server answers as the newest rows say. */
  async audit(server: Server) {
    const tables = await server.site.query(`
      SELECT t.name, s.name AS "schema", p.name AS grantee FROM "Securable" t JOIN "Securable" s ON s.id = t."parentId"
      LEFT JOIN "Grant" g ON g."securableId" = t.id LEFT JOIN "Principal" p ON p.id = g."granteeId" WHERE t.kind = 'TABLE'`);
    const requests = await server.site.query('SELECT "objectName", status FROM "AccessRequest"');
    const statusOf = new Map(requests.map(({ objectName, status }) => [objectName, status]));
    const grantees = new Map<string, string[]>();
    for (const { name, schema, grantee } of tables) {
      const key = schema === 'sales' ? name : schema;
      (grantees.get(key) ?? grantees.set(key, []).get(key)).push(grantee);
    }
    const held = (key: string, user: string) => grantees.get(key)?.filter((grantee) => grantee === user).length ?? 0;

    const wrong: string[] = [];
    const hold = (what: string, fate: Fate | undefined, parts: boolean[]) => {
      if (parts.includes(true) && parts.includes(false)) wrong.push(`${what}: half there`);
      else if (fate !== 'sent' && parts[0] !== (fate === 'acknowledged'))
        wrong.push(`${what}: ${fate ? 'lost' : 'never sent'}`);
    };
    for (const [name, { granted, revoked, asked, approved }] of this.tables) {
      const pair = [ANA, BOB].map((user) => held(name, user) === 1);
      const status = statusOf.get(`shop.sales.${name}`);
      hold(`${name} granted`, granted, [grantees.has(name), ...(revoked ? [] : pair)]);
      if (revoked)
        hold(
          `${name} revoked`,
          revoked,
          pair.map((isHeld) => !isHeld),
        );
      hold(`${name} asked for`, asked, [status !== undefined]);
      hold(`${name} approved`, approved, [status === 'approved', held(name, CY) > 0, held(name, CY) === 2]);
    }
    for (const [schema, fate] of this.imports) {
      hold(schema, fate, [grantees.has(schema), held(schema, ANA) === Number(schema.split('_').at(-1))]);
    }
    expect(wrong).toEqual([]);

    for (const name of [...this.tables.keys()].filter((name) => grantees.has(name)).slice(-6)) {
      for (const user of [ANA, CY]) expect(await server.allows(user, `shop.sales.${name}`)).toBe(held(name, user) > 0);
    }
  }

  private async createTable(server: Server) {
    const name = `t${this.tables.size}`;
    this.tables.set(name, {});
    const grants = [ANA, BOB].map((user) => `GRANT SELECT ON TABLE shop.sales.${name} TO \`${user}\``);
    const script = [`CREATE TABLE shop.sales.${name} (id INT) COMMENT 'For a drill'`, ...grants].join(';');
    return (await this.step(name, 'granted', () => server.sql(script))) && name;
  }

  private async step(table: string, step: Step, send: () => Promise<Reply>) {
    this.tables.get(table)[step] = 'sent';
    const reply = await send();
    if (!this.note(reply)) return null;
    this.tables.get(table)[step] = 'acknowledged';
    if (step === 'granted' || step === 'revoked') this.revisions.push(reply.body.revision);
    return reply.body;
  }

  private note({ status, body }: Reply) {
    if (![0, 200, 503].includes(status)) expect.soft({ status, body }).toEqual({ status: 200 });
    this.statuses.push(status);
    return status === 200;
  }
}
