import { KNOWN } from '../metastore/generate';
import type { Client } from './client';
import type { Site } from './site';

const REQUESTS_IN_INBOX = 20;
const SEARCHES = ['orders', 'cust', 'payments daily', 'inv', 'events_latest', 'raw', `${KNOWN.schema}.ord`];

/** Who calls, and about what. Each round has another table and another person. */
export interface Turn {
  client: Client;
  round: number;
  table: string;
  /** Whose access is asked about. */
  principal: string;
  /** Who is given access. */
  grantee: string;
}

/** The narrow user owns one table, so that they too may ask who can read it, grant on it and decide requests. */
export async function furnish({ admin, user }: Site): Promise<void> {
  await admin.post('/api/v1/sql', {
    sql: `ALTER TABLE ${KNOWN.table} OWNER TO \`${KNOWN.narrowUser}\`;
      GRANT BROWSE ON CATALOG ${KNOWN.catalog} TO \`${KNOWN.user}\``,
  });
  const { items } = JSON.parse(await admin.query('children', { parent: { kind: 'SCHEMA', name: KNOWN.schema } })) as {
    items: { name: string }[];
  };
  for (const name of new Set([KNOWN.table, ...items.slice(0, REQUESTS_IN_INBOX - 1).map((item) => item.name)]))
    await user.post('/api/v1/requests', { kind: 'TABLE', name, privileges: ['APPLY TAG'], reason: 'To label it' });
}

export const ROLES: Record<'admin' | 'narrow user', (site: Site, round: number) => Turn> = {
  admin: ({ admin, tables, size }, round) => ({
    client: admin,
    round,
    table: tables[round % tables.length] as string,
    principal: userAt(round, size.users),
    grantee: userAt(round + 1, size.users),
  }),
  'narrow user': ({ narrow, size }, round) => ({
    client: narrow,
    round,
    table: KNOWN.table,
    principal: KNOWN.narrowUser,
    grantee: userAt(round, size.users),
  }),
};

function userAt(round: number, users: number): string {
  return `user${(round * 7919) % users}@example.com`;
}

function containerOf(name: string): string {
  return name.slice(0, name.lastIndexOf('.'));
}

export function checkOf({ table, principal }: Turn): Record<string, string> {
  return { principal, privilege: 'SELECT', kind: 'TABLE', name: table };
}

export function whoCan({ client, table }: Turn): Promise<unknown> {
  return client.get('/api/v1/who-can', { privilege: 'SELECT', kind: 'TABLE', name: table });
}

/** Gives the digest of its impact. */
export async function preview(client: Client, sql: string): Promise<string> {
  return (await client.post<{ impact: { digest: string } }>('/api/v1/sql', { sql, dryRun: true })).impact.digest;
}

/** The calls that the console and scripts make most. Where the console makes several for one thing, all are made. */
export const CALLS: Record<string, (turn: Turn) => Promise<unknown>> = {
  'Opening a tree node': ({ client, table, round }) => {
    const schema = containerOf(table);
    const parent = round % 2 === 0 ? { kind: 'SCHEMA', name: schema } : { kind: 'CATALOG', name: containerOf(schema) };
    return client.query('children', { parent, limit: 200 });
  },
  async "An object's page"({ client, table }) {
    await client.get(`/catalog/table/${table}`);
    for (const query of ['object', 'overview']) await client.query(query, { kind: 'TABLE', name: table });
    await client.query('requestsRecent', { kind: 'TABLE', name: table });
    await client.query('check', { kind: 'TABLE', name: table, privilege: 'SELECT' });
  },
  async 'The home page'({ client }) {
    await client.get('/');
    for (const query of ['home', 'requestsRecent']) await client.query(query);
    await client.query('requests', { box: 'inbox', limit: 5 });
  },
  'The Permissions tab': ({ client, table }) => client.query('permissions', { kind: 'TABLE', name: table }),
  'Who can, first page': whoCan,
  'Reach, first page': ({ client, principal }) => client.get('/api/v1/reach', { principal, privilege: 'SELECT' }),
  Search: ({ client, round }) => client.query('search', { q: SEARCHES[round % SEARCHES.length], limit: 30 }),
  'A check': (turn) => turn.client.get('/api/v1/check', checkOf(turn)),
  async 'A grant with its preview'({ client, table, grantee }) {
    const sql = `GRANT SELECT ON TABLE ${table} TO \`${grantee}\``;
    await client.post('/api/v1/sql', { sql, expectImpact: await preview(client, sql) });
  },
  'The inbox': ({ client }) => client.query('requests', { box: 'inbox' }),
  'Activity, first page': ({ client }) => client.query('activity'),
};
