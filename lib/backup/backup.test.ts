import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { installationSecret } from '@/lib/server/secret';
import { withConnection } from '@/lib/store/connect';
import { Prisma } from '@/lib/store/generated/sqlite/client';
import { recordEvent } from '@/lib/store/security-events';
import { createTestDatabase } from '@/lib/store/testing';
import { scratchDatabase } from '@/lib/store/testing/databases';
import { addObject, catalogNames, SETUP } from '@/lib/store/testing/facts';
import { backup } from './backup';
import { restore } from './restore';
import { tablesAt } from './tables';
import { contentsAt, fillEmptyTables, LATEST, settingsAt } from './testing';

const AWKWARD = `'"\\ null \n\r\u2028 Größe 🧾`;

let source: Awaited<ReturnType<typeof createTestDatabase>>;
let file: string;
let secret: string;

beforeAll(async () => {
  source = await createTestDatabase();
  const store = await source.open();
  await store.write(SETUP, (draft) => {
    addObject(draft, 'METASTORE', 'metastore', { parentId: 0 });
    for (let n = 0; n < 1100; n++) addObject(draft, 'CATALOG', `${n}`, { isolated: n % 2 === 0, subtype: AWKWARD });
  });
  await fillEmptyTables(source.location, AWKWARD);
  secret = installationSecret(settingsAt(source.location));
  file = join(source.location.dataDir, 'backup');
  await backup(settingsAt(source.location), file);
});
afterAll(() => source.dispose());

async function emptyTarget() {
  const { dispose, ...target } = await createTestDatabase();
  onTestFinished(dispose);
  return { ...target, settings: settingsAt(target.location) };
}

const linesOfFile = () => gunzipSync(readFileSync(file)).toString().trimEnd().split('\n');
const packed = (lines: string[]) => gzipSync(lines.map((line) => `${line}\n`).join(''));

function resealed(edit: (lines: string[]) => string[]) {
  const lines = edit(linesOfFile().slice(0, -1));
  const sha256 = createHash('sha256')
    .update(`${lines.join('\n')}\n`)
    .digest('hex');
  return packed([...lines, JSON.stringify({ sha256 })]);
}

it('has every table of the schema', () => {
  expect(
    tablesAt(LATEST)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(Object.keys(Prisma.ModelName).sort());
});

it('gives the same rows after going through SQLite, and ids go on from them', async () => {
  const between = await scratchDatabase(undefined);
  onTestFinished(between.remove);
  const again = join(between.location.dataDir, 'backup');
  await restore(settingsAt(between.location), file);
  await backup(settingsAt(between.location), again);
  const { location, settings, open } = await emptyTarget();
  await restore(settings, again);

  expect(await contentsAt(location)).toEqual(await contentsAt(source.location));
  expect(installationSecret(settings)).toBe(secret);
  const store = await open();
  expect(await store.read(catalogNames)).toHaveLength(1100);
  const unexpired = { where: { expiresAt: new Date('2030-01-02T03:04:05.678Z') } };
  expect(await store.db.authSession.findMany(unexpired)).toMatchObject([{ token: AWKWARD }]);
  await store.transaction((tx) => recordEvent(tx, { kind: 'signed in', at: 1, door: 'cli' }));
  expect(await store.db.securityEvent.findMany({ orderBy: { id: 'asc' } })).toMatchObject([{ id: 1 }, { id: 2 }]);
});

it('refuses a file that is cut short, altered, newer or no backup, and leaves the database empty', async () => {
  const { location, settings } = await emptyTarget();
  const [whole, lines] = [readFileSync(file), linesOfFile()];
  const damaged = 'is not a Grantline backup, or is cut short or altered';
  const cases: [Buffer, string][] = [
    [Buffer.alloc(0), damaged],
    [Buffer.from('Principal,ActionType\n'), damaged],
    [whole.subarray(0, whole.length / 2), damaged],
    [whole.subarray(0, -1), damaged],
    [Buffer.from(whole.map((byte, at) => (at === 2000 ? ~byte : byte))), damaged],
    [packed(lines.slice(0, -1)), damaged],
    [packed(lines.toSpliced(2, 1)), damaged],
    [packed([...lines, lines[1]]), damaged],
    [packed(lines.map((line) => line.replace('true', 'false'))), damaged],
    [
      resealed((all) => [all[0].replace(LATEST, '9999-future.sql'), ...all.slice(1)]),
      'backup is newer than this program',
    ],
    [resealed((all) => [all[0].replace('"accountAdmin"', '"other"'), ...all.slice(1)]), 'not those of its version'],
    [resealed((all) => [...all, '{"table":"Other","rows":[]}']), damaged],
    // Its last rows break a key, when all the others are in.
    [resealed((all) => [...all, all[1]]), 'The database failed'],
  ];
  const path = join(location.dataDir, 'damaged');
  for (const [bytes, message] of cases) {
    writeFileSync(path, bytes);
    await expect(restore(settings, path)).rejects.toThrow(message);
  }
  await expect(restore(settings, `${path}-absent`)).rejects.toThrow('cannot be read: ENOENT');
  expect(await withConnection(location, async ({ hasTable }) => hasTable('Revision'))).toBe(false);
  expect(existsSync(join(location.dataDir, 'secret'))).toBe(false);
});

it('fills a database that was only started on, keeping its old secret aside, and never one in use', async () => {
  const { location, settings, open } = await emptyTarget();
  const waiting = await open();
  const own = installationSecret(settings);
  await expect(restore({ ...settings, secret: own }, file)).rejects.toThrow('GRANTLINE_SECRET is not the secret');
  const { notes } = await restore(settings, file);
  expect(await waiting.read(catalogNames)).toHaveLength(1100);
  expect(readFileSync(/now in (.*)\.$/.exec(notes[0])[1], 'utf8')).toBe(own);
  await expect(restore(settings, file)).rejects.toMatchObject({ code: 'NOT_EMPTY' });
  expect(await contentsAt(location)).toEqual(await contentsAt(source.location));
});

it('replaces a backup and no other file, and makes no database to back up', async () => {
  const settings = settingsAt(source.location);
  await backup(settings, file);
  await expect(backup(settings, join(settings.dataDir, 'secret'))).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  await expect(backup(settings, join(settings.dataDir, 'absent/file'))).rejects.toThrow('cannot be written: ENOENT');
  const empty = await emptyTarget();
  await expect(backup(empty.settings, join(empty.location.dataDir, 'file'))).rejects.toThrow(
    'There is no installation',
  );
  expect(readdirSync(empty.location.dataDir)).toEqual([]);
});
