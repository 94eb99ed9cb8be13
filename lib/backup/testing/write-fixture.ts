// Stores a small installation in the latest format, for every later version to open: npm run fixture
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createSessions } from '@/lib/auth/sessions';
import { createToken } from '@/lib/auth/tokens';
import { seedDemo } from '@/lib/demo/seed';
import { operatorOf } from '@/lib/server/operator';
import { sqliteFile } from '@/lib/store/sqlite/connection';
import { Store } from '@/lib/store/store';
import { scratchDatabase, TEST_DATABASE_URL } from '@/lib/store/testing/databases';
import { fillEmptyTables, fixtureOf, LATEST, settingsAt } from '.';
import { backup } from '../backup';
import { restore } from '../restore';
import { readersIn } from './answers';

if (!TEST_DATABASE_URL) throw new Error('Run this through scripts/with-postgres.sh.');
const secret = 'This secret is public, and only for the fixture';
const password = 'correct horse battery';
const folder = fixtureOf(LATEST);
const [sqlite, postgresql] = await Promise.all([scratchDatabase(undefined), scratchDatabase(TEST_DATABASE_URL)]);
try {
  await seedDemo(sqlite.location);
  const store = await Store.open(sqlite.location);
  const admin = await operatorOf(store);
  const { token } = await createToken(admin, { label: 'For the fixture', days: 1 });
  const sessions = createSessions(store, { url: 'http://127.0.0.1', secret });
  const savePassword = await sessions.preparePassword(password);
  await store.transaction((tx) => savePassword(tx, admin.principalId));
  const cookies = await sessions.open(admin.principalId, password);
  const cookie = cookies.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`).join('; ');
  const readers = await readersIn(store);
  await store.close();
  await fillEmptyTables(sqlite.location, '{}');

  mkdirSync(folder, { recursive: true });
  const file = join(folder, 'backup.jsonl.gz');
  const { madeAt, revision, hash } = await backup(settingsAt(sqlite.location, { GRANTLINE_SECRET: secret }), file);
  await restore(settingsAt(postgresql.location), file);
  const dump = execFileSync('pg_dump', ['--no-owner', '--rows-per-insert=1000', postgresql.location.databaseUrl], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  // Only psql knows the commands that begin with a backslash.
  writeFileSync(join(folder, 'postgresql.sql.gz'), gzipSync(dump.replace(/^\\(un)?restrict .*$/gm, '')));
  writeFileSync(join(folder, 'sqlite.db.gz'), gzipSync(readFileSync(sqliteFile(sqlite.location.dataDir))));
  const expected = { madeAt, revision, hash, adminId: admin.principalId, secret, password, cookie, token, readers };
  writeFileSync(join(folder, 'expected.json'), `${JSON.stringify(expected, null, 2)}\n`);
  execFileSync('npx', ['prettier', '--write', join(folder, 'expected.json')]);
  console.log(`Wrote ${folder}`);
} finally {
  await Promise.all([sqlite.remove(), postgresql.remove()]);
}
