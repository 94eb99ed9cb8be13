// @ts-check
// Bundles the benchmark as the command line is bundled, since a loader such as tsx makes closures slower.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { prepare } from '../scripts/prepare.mjs';
import { exitWith, ROOT, run } from '../scripts/run.mjs';

const flags = process.argv.slice(2);
// The peers are the one section that runs without the built program.
await prepare({ build: !/--only peers( --|$)/.test(flags.join(' ')) }).catch(exitWith);

mkdirSync(join(ROOT, '.cache'), { recursive: true });
const folder = mkdtempSync(join(ROOT, '.cache', 'bench-program-'));
const options = `--bundle --splitting --format=esm --platform=node --packages=external --entry-names=[name]`;
await run(`esbuild bench/main.ts 'bench/**/*.child.ts' ${options} --outdir='${folder}'`, { quiet: true }).catch(
  exitWith,
);

const command = [process.execPath, '--expose-gc', '--max-old-space-size=8192', join(folder, 'main.js'), ...flags];
const hasDatabase = process.env.GRANTLINE_TEST_DATABASE_URL || /--db sqlite( --|$)/.test(flags.join(' '));
const [program = '', ...rest] = hasDatabase ? command : [join(ROOT, 'scripts/with-postgres.sh'), ...command];
process.exitCode = spawnSync(program, rest, { cwd: ROOT, stdio: 'inherit' }).status ?? 2;
rmSync(folder, { recursive: true });
