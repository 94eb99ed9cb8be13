import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '@/lib/store/package-root';
import { KNOWN } from '../metastore/generate';
import type { Installation } from '../metastore/install';

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

export interface Cost {
  milliseconds: number;
  cpuMilliseconds: number;
  megabytes: number;
}

/** The built `grantline`, from its start to its exit. */
export async function grantline({ env }: Installation, ...words: string[]): Promise<Cost> {
  const start = performance.now();
  const { stderr } = await promisify(execFile)(
    process.execPath,
    ['--import', REPORT_USAGE, 'bin/grantline.js', ...words],
    { cwd: PACKAGE_ROOT, env: { ...env, GRANTLINE_ADMIN: KNOWN.admin, NODE_ENV: 'production' }, maxBuffer: Infinity },
  );
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(
    stderr.trim().split('\n').at(-1) ?? '',
  ) as NodeJS.ResourceUsage;
  const cpuMilliseconds = (userCPUTime + systemCPUTime) / 1000;
  return { milliseconds: performance.now() - start, cpuMilliseconds, megabytes: maxRSS / 1024 };
}
