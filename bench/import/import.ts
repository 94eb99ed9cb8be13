import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Dialect } from '@/lib/store/db';
import { PACKAGE_ROOT } from '@/lib/store/package-root';
import { median } from '../frame/measure';
import { atMost, duration, figure } from '../frame/report';
import type { Section } from '../frame/section';
import { KNOWN } from '../metastore/generate';
import { emptyInstallation, type Installation } from '../metastore/install';
import { writeExports } from './files';
import { insertRaw, type RawInsert } from './raw';

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

interface Cost {
  milliseconds: number;
  cpuMilliseconds: number;
  megabytes: number;
}

/** The built `grantline import` into a new installation, from its start to its exit. */
async function timedImport({ env }: Installation, paths: readonly string[]): Promise<Cost> {
  const start = performance.now();
  const { stderr } = await promisify(execFile)(
    process.execPath,
    ['--import', REPORT_USAGE, 'bin/grantline.js', 'import', ...paths],
    { cwd: PACKAGE_ROOT, env: { ...env, GRANTLINE_ADMIN: KNOWN.admin, NODE_ENV: 'production' } },
  );
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(
    stderr.trim().split('\n').at(-1) ?? '',
  ) as NodeJS.ResourceUsage;
  const cpuMilliseconds = (userCPUTime + systemCPUTime) / 1000;
  return { milliseconds: performance.now() - start, cpuMilliseconds, megabytes: maxRSS / 1024 };
}

async function inNew<Result>(dialect: Dialect, work: (installation: Installation) => Promise<Result>): Promise<Result> {
  const installation = await emptyInstallation(dialect);
  return work(installation).finally(() => installation.remove());
}

export const importing: Section = async (run) => {
  const { medium, large, seed } = run;
  const folder = mkdtempSync(join(tmpdir(), 'grantline-bench-'));
  const rows: string[][] = [];
  try {
    const mediumFiles = await writeExports(medium, seed, mkdtempSync(join(folder, 'medium-')));
    const largeFiles = large === medium ? mediumFiles : await writeExports(large, seed, folder);
    for (const dialect of run.dialects) {
      const timeMedium = (): Promise<Cost> => inNew(dialect, (empty) => timedImport(empty, mediumFiles));
      // The large import is too long to repeat, so the medium one is timed on both sides of it.
      const mediums = large === medium ? [] : [await timeMedium(), await timeMedium()];
      const [cost, raw] = await inNew(dialect, async (filled): Promise<[Cost, RawInsert]> => [
        await timedImport(filled, largeFiles),
        await inNew(dialect, ({ location }) => insertRaw(filled.location, location)),
      ]);
      mediums.push(large === medium ? cost : await timeMedium());
      const mediumTime = median(mediums.map(({ milliseconds }) => milliseconds));
      const took = `${duration(cost.milliseconds)} (${duration(cost.cpuMilliseconds)} of CPU, ${figure(cost.megabytes)} MB)`;
      const beside = (what: string, time: number, limit: number): string[] => [
        dialect,
        took,
        what,
        duration(time),
        ...atMost(cost.milliseconds / time, limit),
      ];
      rows.push(
        beside(`Inserting its ${raw.rows.toLocaleString('en')} rows raw`, raw.milliseconds, 4),
        beside(`Importing ${medium.name}`, mediumTime, 12),
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  run.print({
    title: `Importing ${large.name} from files`,
    columns: ['Database', 'Import', 'Beside', 'Time', 'Ratio', 'Target'],
    rows,
    note: 'The import is `grantline import` of five CSV files into a new installation. Raw rows include the log and the search words, with every index in place.',
  });
};
