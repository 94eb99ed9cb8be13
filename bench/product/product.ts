import type { Dialect } from '@/lib/store/db';
import { atMost, figure } from '../frame/report';
import { DATABASES, onEachDatabase, type Run } from '../frame/section';
import type { Size } from '../metastore/sizes';
import { busyRows, syncRow } from './busy';
import { furnish } from './calls';
import { previewRows } from './previews';
import { scalingRows } from './scaling';
import { openSite, type Site } from './site';
import { throughputRow } from './throughput';

const EFFORT = {
  full: { rounds: 200, previews: 9, calls: 1500, bursts: 3, idleMs: 4000 },
  smoke: { rounds: 1, previews: 1, calls: 20, bursts: 1, idleMs: 100 },
};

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

async function measure(run: Run, dialect: Dialect, large: Site, small: Site): Promise<void> {
  const effort = run.isSmokeTest ? EFFORT.smoke : EFFORT.full;
  const on = `on ${DATABASES[dialect]}`;
  for (const site of new Set([small, large])) await furnish(site);
  await run.attempt('the same calls', async () =>
    run.print({
      title: `The same calls at ${run.small.name} and at ${run.large.name}, ${on}`,
      columns: ['Call', 'As', `p95 at ${run.small.name}`, `p95 at ${run.large.name}`, 'Ratio', 'Target'],
      rows: await scalingRows(small, large, effort.rounds),
    }),
  );

  await run.attempt('one server', async () => {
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
  });

  const rows: string[][] = [];
  await run.attempt('long work', async () => {
    for await (const row of busyRows(large, run.medium, effort.idleMs)) rows.push(row);
  });
  // Upstream is the small server, since each of its objects takes a call.
  const upstream = {
    GRANTLINE_UPSTREAM_URL: small.server.url,
    GRANTLINE_UPSTREAM_TOKEN: small.admin.credentials.authorization.replace('Bearer ', ''),
  };
  if (!run.isSmokeTest || dialect === run.dialects[0])
    await run.attempt('a sync', async () =>
      rows.push(await withSite(run, run.small, dialect, (mirror) => syncRow(mirror, effort.idleMs), upstream)),
    );
  run.print({
    title: `Checks during long work at ${run.large.name}, ${on}`,
    columns: ['Work', 'Took', 'Idle p99', 'p99', 'Slowest', 'Ratio', 'Target'],
    rows,
  });
}

/** Over HTTP, against the built server. */
export const product = onEachDatabase((run, dialect) =>
  withSite(run, run.large, dialect, (large) =>
    run.small === run.large
      ? measure(run, dialect, large, large)
      : withSite(run, run.small, dialect, (small) => measure(run, dialect, large, small)),
  ),
);
