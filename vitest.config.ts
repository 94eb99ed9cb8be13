import { defineConfig } from 'vitest/config';

const CONNECTOR = 'lib/connector/**/*.test.ts';
const SCENARIOS = 'lib/scenarios/files.test.ts';
const resolve = { alias: { '@': import.meta.dirname } };
const timeouts = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        resolve,
        test: {
          name: 'unit',
          include: ['{app,components,lib,scripts}/**/*.test.ts'],
          exclude: [CONNECTOR, SCENARIOS],
          ...timeouts,
        },
      },
      // The longest file. Projects start in the order of their names, and started last it would leave a core idle.
      { resolve, test: { name: 'conformance', include: [SCENARIOS], ...timeouts } },
      // Each of these files loads nearly the whole program, which takes as long as its tests do.
      { resolve, test: { name: 'connector', include: [CONNECTOR], isolate: false, ...timeouts } },
    ],
  },
});
