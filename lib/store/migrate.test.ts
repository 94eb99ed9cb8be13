import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { createTestDatabase, openTestStore } from './testing';
import { TEST_DATABASE_URL } from './testing/databases';
import { missingMigration } from './testing/schema-diff';

it('has migrations that agree with the schema', async () => {
  expect(await missingMigration(TEST_DATABASE_URL)).toBeNull();
});

it('migrates once when several processes start at once', async () => {
  const { location, open, dispose } = await createTestDatabase();
  onTestFinished(dispose);
  const script = `import('./lib/store/store.ts').then(({ Store }) => Store.open(${JSON.stringify(location)})).then((store) => store.close())`;
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, ['--import', 'tsx', '-e', script])));
  const { db } = await open();
  expect(await db.$queryRaw`SELECT name FROM _migrations WHERE name LIKE '0001%'`).toHaveLength(1);
});

it('refuses a database that is newer than the program', async () => {
  const { store, reopen } = await openTestStore();
  await store.transaction((tx) => tx.$executeRaw`INSERT INTO _migrations VALUES ('9999-future.sql')`);
  await expect(reopen()).rejects.toThrow('newer than this program (it has the migration 9999-future.sql)');
});
