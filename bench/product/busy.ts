import { setTimeout } from 'node:timers/promises';
import { percentile } from '../frame/measure';
import { atMost, duration } from '../frame/report';
import { KNOWN } from '../metastore/generate';
import type { Size } from '../metastore/sizes';
import { checkOf, ROLES } from './calls';
import type { Site } from './site';

const CHECK_EVERY_MS = 20;
const TABLES_PER_SCHEMA = 100;

/** Checks fall due on a schedule and are timed from then, so that a stall counts once for each check that it holds up. */
async function checksDuring(site: Site, work: Promise<unknown>): Promise<number[]> {
  let isOver = false;
  const ended = work.finally(() => (isOver = true));
  const checks: Promise<number>[] = [];
  const send = async (): Promise<void> => {
    for (let due = performance.now(); !isOver; due += CHECK_EVERY_MS) {
      await setTimeout(Math.max(due - performance.now(), 0));
      const start = Math.min(due, performance.now());
      const check = site.admin.get('/api/v1/check', checkOf(ROLES.admin(site, checks.length)));
      checks.push(check.then(() => performance.now() - start));
    }
  };
  await Promise.all([ended, send()]);
  return Promise.all(checks);
}

export async function idleP99(site: Site, milliseconds: number): Promise<number> {
  return percentile(await checksDuring(site, setTimeout(milliseconds)), 0.99);
}

export async function busyRow(name: string, site: Site, idle: number, work: () => Promise<unknown>): Promise<string[]> {
  const start = performance.now();
  const times = await checksDuring(site, work());
  const p99 = percentile(times, 0.99);
  const took = duration(performance.now() - start);
  return [name, took, duration(idle), duration(p99), duration(percentile(times, 1)), ...atMost(p99 / idle, 20)];
}

export async function busyRows(site: Site, imported: Size, idleMs: number): Promise<string[][]> {
  const { admin, size, middleRevision } = site;
  const idle = await idleP99(site, idleMs);
  const form = importOf(imported);
  const works: Record<string, () => Promise<unknown>> = {
    [`An export of all of ${size.name}`]: () => admin.download('/api/v1/export?format=sql'),
    'A findings run': () => admin.get('/api/v1/findings'),
    'A question about the middle of the log': () => admin.query('children', { revision: middleRevision }),
    [`An import of ${imported.tables.toLocaleString('en')} tables and as many grants`]: () => upload(site, form),
  };
  const rows: string[][] = [];
  for (const [name, work] of Object.entries(works)) rows.push(await busyRow(name, site, idle, work));
  return rows;
}

function importOf({ tables, groups }: Size): FormData {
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
      'grantee,table_catalog,table_schema,table_name,privilege_type,inherited_from',
      ...places.map((place, at) => `group${at % groups},${place},SELECT,NONE`),
    ],
  };
  const form = new FormData();
  for (const [name, lines] of Object.entries(files)) form.append('file', new File([lines.join('\n')], name));
  return form;
}

async function upload({ admin }: Site, body: FormData): Promise<void> {
  const { revision } = await admin.post<{ revision: number }>('/api/v1/sql', { sql: 'SHOW CATALOGS' });
  body.set('previewed', String(revision));
  const headers = { cookie: admin.credentials.cookie, 'x-requested-with': 'bench' };
  const response = await fetch(`${admin.url}/api/console/import`, { method: 'POST', headers, body });
  const report = await response.text();
  if (!response.ok) throw new Error(`The import answered ${response.status}: ${report}`);
}
