// @ts-check
import { ensureChromium } from './chromium.mjs';
import { prepare } from './prepare.mjs';
import { exitWith, run, say } from './run.mjs';

const CHECKS = {
  'Checking the format': 'prettier --check --log-level warn .',
  Linting: 'eslint --max-warnings 0 .',
  'Checking types': 'tsc',
  'Running the unit tests': 'vitest run',
  'Running the browser tests': 'playwright test',
};

async function test() {
  await prepare({ build: true });
  await ensureChromium();
  for (const [doing, command] of Object.entries(CHECKS)) {
    say(doing);
    await run(command);
  }
}

await test().catch(exitWith);
