// @ts-check
import { ensureChromium } from './chromium.mjs';
import { prepare } from './prepare.mjs';
import { exitWith, run, say } from './run.mjs';

const STATIC_CHECKS = ['eslint --max-warnings 0 .', 'tsc', 'prettier --check --log-level warn .', 'knip --no-progress'];

const SUITES = {
  'Running the unit tests': 'vitest run',
  'Running the browser tests': 'playwright test',
};

/** Side by side, and each to its end, so that one run shows all that there is to fix. */
async function checkStatically() {
  say('Checking the lint rules, the types, the format and for unused code');
  const results = await Promise.allSettled(STATIC_CHECKS.map((command) => run(command, { quiet: true })));
  const failures = results.flatMap((result) => (result.status === 'rejected' ? result.reason.message : []));
  if (failures.length > 0) throw new Error(failures.join('\n\n'));
}

async function test() {
  await prepare({ build: true });
  await ensureChromium();
  await checkStatically();
  for (const [doing, command] of Object.entries(SUITES)) {
    say(doing);
    await run(command);
  }
}

await test().catch(exitWith);
