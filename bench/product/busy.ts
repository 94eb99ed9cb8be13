import { setTimeout } from 'node:timers/promises';
import type { SyncStatus } from '@/lib/connector/status';
import { median, percentile, timed } from '../frame/measure';
import { atMost, duration } from '../frame/report';
import { KNOWN } from '../metastore/generate';
import type { Size } from '../metastore/sizes';
import { checkOf, ROLES } from './calls';
import type { Body } from './client';
import type { Site } from './site';

const CHECK_EVERY_MS = 20;
const TABLES_PER_SCHEMA = 100;

/**
 * The latencies of checks that fall due at a steady rate. One is sent at a time, so that a slow machine is not swamped,
 * and a stall also counts for each check that fell due during it.
 */
async function checksDuring(site: Site, work: Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  let isOver = false;
  const check = async (): Promise<void> => {
    for (let round = 0; !isOver; round++) {
      const took = await timed(() => site.admin.get('/api/v1/check', checkOf(ROLES.admin(site, round))));
      for (let waited = took; waited > 0; waited -= CHECK_EVERY_MS) times.push(waited);
      await setTimeout(Math.max(CHECK_EVERY_MS - took, 0));
    }
  };
  await Promise.all([work.finally(() => (isOver = true)), check()]);
  return times;
}

/** The median of three, since one collection of the heap in a single spell would flatter every ratio. */
async function idleP99(site: Site, milliseconds: number): Promise<number> {
  const spells: number[] = [];
  while (spells.length < 3) spells.push(percentile(await checksDuring(site, setTimeout(milliseconds)), 0.99));
  return median(spells);
}

interface Busy {
  took: number;
  times: number[];
}

async function busyWith(site: Site, work: () => Promise<unknown>): Promise<Busy> {
  const start = performance.now();
  const times = await checksDuring(site, work());
  return { took: performance.now() - start, times };
}

function rowOf(name: string, { took, times }: Busy, idle: number): string[] {
  const p99 = percentile(times, 0.99);
  return [name, ...[took, idle, p99, percentile(times, 1)].map(duration), ...atMost(p99 / idle, 20)];
}

/** A mirror starts its first sync by itself. */
export async function syncRow(mirror: Site, idleMs: number): Promise<string[]> {
  // A new server loads the code of its routes, which is no part of the sync.
  await mirror.admin.get('/api/v1/sync');
  await checksDuring(mirror, setTimeout(idleMs));
  const busy = await busyWith(mirror, async () => {
    for (; ; await setTimeout(250)) {
      const { last } = JSON.parse(await mirror.admin.get('/api/v1/sync')) as SyncStatus;
      if (last?.status === 'ok') return;
      if (last) throw new Error(`The sync ended as ${last.status}: ${last.error ?? last.problems.join(' ')}`);
    }
  });
  return rowOf(`A first sync, on a mirror of ${mirror.size.name}`, busy, await idleP99(mirror, idleMs));
}

export async function* busyRows(site: Site, imported: Size, idleMs: number): AsyncGenerator<string[]> {
  const { admin, size } = site;
  const { revision } = await admin.post<{ revision: number }>('/api/v1/sql', { sql: 'SHOW CATALOGS' });
  const idle = await idleP99(site, idleMs);
  const form = await importOf(imported, revision);
  const works: Record<string, () => Promise<unknown>> = {
    [`An export of all of ${size.name}`]: () => admin.download('/api/v1/export?format=sql'),
    'A findings run': () => admin.get('/api/v1/findings'),
    [`An import of ${imported.tables.toLocaleString('en')} tables and as many grants`]: () => upload(site, form),
    'A question about the time before that import': () => admin.query('children', { revision }),
  };
  for (const [name, work] of Object.entries(works)) yield rowOf(name, await busyWith(site, work), idle);
}

/** Encoded beforehand, or this process would be too busy with it to time the checks. */
async function importOf({ tables, groups }: Size, revision: number): Promise<Body> {
  const places = Array.from(
    { length: tables },
    (_, at) => `imported,schema_${Math.floor(at / TABLES_PER_SCHEMA)},table_${at}`,
  );
  const files = {
    'tables.csv': [
      'table_catalog,table_schema,table_name,table_type,table_owner',
      ...places.map((place) => `${place},MANAGED,${KNOWN.user}`),
    ],
    'table_privileges.csv': [
      'grantor,grantee,table_catalog,table_schema,table_name,privilege_type,is_grantable,inherited_from',
      ...places.map((place, at) => `${KNOWN.admin},group${at % groups},${place},SELECT,NO,NONE`),
    ],
  };
  const form = new FormData();
  for (const [name, lines] of Object.entries(files)) form.append('file', new File([lines.join('\n')], name));
  form.set('previewed', String(revision));
  const encoded = new Response(form);
  return { type: encoded.headers.get('content-type') ?? '', content: new Uint8Array(await encoded.arrayBuffer()) };
}

async function upload({ admin }: Site, form: Body): Promise<void> {
  const outcome = (await admin.upload('/api/console/import', form)).trim().split('\n').at(-1) ?? '';
  if (!outcome.startsWith('{"report"')) throw new Error(`The import answered: ${outcome}`);
}
