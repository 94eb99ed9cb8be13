import { defineConfig } from '@playwright/test';
import { chromiumOnPath } from './scripts/chromium.mjs';

// Tests start their own servers from the production build (`npm run build`); see e2e/fixtures.
export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: chromiumOnPath() },
  },
});
