// @ts-check
// Drives a real server with Databricks' own Python SDK.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepare } from './prepare.mjs';
import { exitWith, ROOT, run, say, succeeds } from './run.mjs';

const VERSION = '0.102.0';
const FOLDER = `.cache/databricks-sdk-${VERSION}`;

async function installSdk() {
  const stamp = join(ROOT, FOLDER, '.installed');
  if (existsSync(stamp)) return;
  if (!(await succeeds('micromamba --version'))) {
    throw new Error(`These tests install databricks-sdk ${VERSION} with micromamba. Put micromamba on your PATH.`);
  }
  say(`Installing databricks-sdk ${VERSION}`);
  rmSync(join(ROOT, FOLDER), { recursive: true, force: true });
  const packages = `python=3.12 databricks-sdk==${VERSION}`;
  await run(`micromamba create -y -p ./${FOLDER} --override-channels -c conda-forge ${packages}`, { quiet: true });
  writeFileSync(stamp, '');
}

async function test() {
  await installSdk();
  await prepare({ build: true });
  say('Running the SDK tests');
  await run('tsx e2e/sdk/run.ts', { env: { SDK_PYTHON: join(ROOT, FOLDER, 'bin/python') } });
}

await test().catch(exitWith);
