import type { Dialect } from '@/lib/store/db';
import { atMost, figure } from '../frame/report';
import type { Run, Section } from '../frame/section';
import type { Size } from '../metastore/sizes';
import { busyRows, syncRow } from './busy';
import { furnish } from './calls';
import { previewRows } from './previews';
import { scalingRows } from './scaling';
import { openSite, type Site } from './site';
import { throughputRow } from './throughput';

const NAMES: Record<Dialect, string> = { sqlite: 'SQLite', postgresql: 'PostgreSQL' };
const EFFORT = {
  full: { rounds: 100, previews: 9, calls: 1500, bursts: 3, idleMs: 4000 },
  smoke: { rounds: 1, previews: 1, calls: 20, bursts: 1, idleMs: 100 },
};
type Effort = typeof EFFORT.full;

async function withSite<Result>(
  run: Run,
  size: Size,
  dialect: Dialect,
  work: (site: Site) => Promise<Result>,
  settings?: Record<string, string>,
): Promise<Result> {
  const site = await openSite(size, run.seed, dialect, settings);
  return work(site).finally(() => site.close());
}

async function besideSmall(
  run: Run,
  dialect: Dialect,
  effort: Effort,
  large: Site,
  small: Site,
): Promise<{ rows: string[][]; sync: string[] }> {
  for (const site of new Set([small, large])) await furnish(site);
  const rows = await scalingRows(small, large, effort.rounds);
  // Upstream is the small server, since each of its objects takes a call.
  const sync = await withSite(run, run.small, dialect, (mirror) => syncRow(mirror, effort.idleMs), {
    GRANTLINE_UPSTREAM_URL: small.server.url,
    GRANTLINE_UPSTREAM_TOKEN: small.admin.credentials.authorization.replace('Bearer ', ''),
  });
  return { rows, sync };
}

async function measure(run: Run, dialect: Dialect, large: Site): Promise<void> {
  const effort = run.isSmokeTest ? EFFORT.smoke : EFFORT.full;
  const on = `on ${NAMES[dialect]}`;
  const beside = (small: Site): ReturnType<typeof besideSmall> => besideSmall(run, dialect, effort, large, small);
  const { rows, sync } = await (run.small === run.large ? beside(large) : withSite(run, run.small, dialect, beside));
  run.print({
    title: `The same calls at ${run.small.name} and at ${run.large.name}, ${on}`,
    columns: ['Call', 'As', `p95 at ${run.small.name}`, `p95 at ${run.large.name}`, 'Ratio', 'Target'],
    rows,
  });

  const loads = [
    await throughputRow(large, effort.calls, effort.bursts),
    ...(await previewRows(large, effort.previews)),
  ];
  const [memory, verdict] = atMost(large.server.residentMegabytes(), 750, (value) => `${figure(value)} MB`);
  run.print({
    title: `One server at ${run.large.name}, ${on}`,
    columns: ['Measure', 'Figure', 'Beside', 'Ratio', 'Target'],
    rows: [...loads, ['Resident memory, after all of the above', memory, '', '', verdict]],
  });

  run.print({
    title: `Checks during long work at ${run.large.name}, ${on}`,
    columns: ['Work', 'Took', 'Idle p99', 'p99', 'Slowest', 'Ratio', 'Target'],
    rows: [...(await busyRows(large, run.medium, effort.idleMs)), sync],
  });
}

/** Over HTTP, against the built server. */
export const product: Section = async (run) => {
  for (const dialect of run.dialects) await withSite(run, run.large, dialect, (large) => measure(run, dialect, large));
};
