import { defineConfig } from 'vitest/config';

const CONNECTOR = 'lib/connector/**/*.test.ts';
const SCENARIOS = 'lib/scenarios/files.test.ts';
/** A file that replaces a module needs a process of its own. */
const MOCKING = 'lib/files/heap.test.ts';
const resolve = { alias: { '@': import.meta.dirname } };
/** As in the program itself, Prisma's WebAssembly is left unoptimised. */
const common = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  execArgv: ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up'],
};
/** Most files load much of the program, which takes about as long as their tests do. */
const sharing = { isolate: false, restoreMocks: true, ...common };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        resolve,
        test: {
          name: 'unit',
          include: ['{app,components,lib,scripts}/**/*.test.ts'],
          exclude: [CONNECTOR, SCENARIOS, MOCKING],
          ...sharing,
        },
      },
      // The longest file. Projects start in the order of their names, and started last it would leave a core idle.
      { resolve, test: { name: 'conformance', include: [SCENARIOS], ...common } },
      { resolve, test: { name: 'connector', include: [CONNECTOR], ...sharing } },
      { resolve, test: { name: 'mocking', include: [MOCKING], ...common } },
    ],
  },
});
