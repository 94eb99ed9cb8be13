// @ts-check
// Installs the package outside the checkout and uses it. With --quick, only the one from `npm pack`.
import { ensureChromium } from './chromium.mjs';
import { prepare } from './prepare.mjs';
import { exitWith, run } from './run.mjs';

async function test() {
  await prepare({ build: true });
  await ensureChromium();
  await run(`tsx e2e/package/run.ts${process.argv.includes('--quick') ? ' --quick' : ''}`);
}

await test().catch(exitWith);
