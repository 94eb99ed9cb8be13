import { randomUUID } from 'node:crypto';
import { test as base } from '@playwright/test';
import { runOn } from '../../../lib/store/testing/databases';
import { Postgres } from './postgres';
import { Site } from './site';

export { expect } from '@playwright/test';
export { ADMIN, PASSWORD } from '../../fixtures/installation';
export { FULL } from './form';
export { call, succeeded, type Server } from './site';

export const DATABASES = ['SQLite', 'PostgreSQL'] as const;
export const LOCK_THE_LOG = 'LOCK TABLE "Revision" IN SHARE MODE';

interface Fixtures {
  /** An empty database. `options` are those of CREATE DATABASE. */
  newSite: (database: (typeof DATABASES)[number], options?: string) => Promise<Site>;
  /** Runs once the drill has ended, and its servers with it. */
  afterwards: (step: () => unknown) => void;
}

export const test = base.extend<Fixtures, { postgres: Postgres }>({
  postgres: [
    async ({}, use) => {
      const postgres = await Postgres.create();
      await use(postgres).finally(() => postgres.dispose());
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  async afterwards({}, use) {
    const steps: (() => unknown)[] = [];
    await use((step) => void steps.unshift(step));
    for (const step of steps) await step();
  },
  async newSite({ postgres, afterwards }, use) {
    await use(async (database, options = '') => {
      const name = `drill_${randomUUID().replaceAll('-', '')}`;
      if (database === 'PostgreSQL') await runOn(postgres.url, `CREATE DATABASE ${name} ${options}`);
      const site = new Site(database === 'SQLite' ? '' : Object.assign(new URL(postgres.url), { pathname: name }).href);
      afterwards(() => site.dispose());
      return site;
    });
  },
});
