import { defineConfig } from '@playwright/test';
import { FULL } from './rig/form';

// The drills start their own servers from the production build, and their own PostgreSQL. They need no browser.
export default defineConfig({
  testMatch: '*.drill.ts',
  outputDir: '../../test-results/drills',
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  timeout: FULL ? 3_600_000 : 240_000,
  expect: { timeout: 40_000 },
  reporter: 'list',
});
