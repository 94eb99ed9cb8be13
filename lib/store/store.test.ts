import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import type { Draft } from '@/lib/commands/draft';
import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID } from '@/lib/evaluator/facts';
import { recordEvent } from './security-events';
import { runOn, TEST_DATABASE_URL } from './testing/databases';
import { addObject, addPrincipal, catalogNames, contentsOf, openBareStore, SETUP } from './testing/facts';

const EVENT = { kind: 'signed in', at: 1, door: 'cli' } as const;
const addCatalog = (name: string) => (draft: Draft) => addObject(draft, 'CATALOG', name);

/** Lets a test hold a write at some point, and know when it is there. */
function checkpoint() {
  let arrive!: () => void;
  let resume!: () => void;
  const reached = new Promise<void>((resolve) => (arrive = resolve));
  const resumed = new Promise<void>((resolve) => (resume = resolve));
  return { reached, resume, wait: () => (arrive(), resumed) };
}

describe('the state', () => {
  it('is the same whether written, followed or loaded', async () => {
    const { store, reopen } = await openBareStore();
    const follower = await reopen();
    const texts = fc.sample(fc.string({ unit: 'grapheme', minLength: 1 }), { seed: 7, numRuns: 12 });
    for (const [n, text] of ['null', '12', '{"a":1}', `'"\\`, ...texts].entries()) {
      const flag = n % 2 === 0;
      const { result } = await store.write(SETUP, (draft) => {
        const workspace = draft.add('workspace', { name: `w${n}` });
        const user = addPrincipal(draft, text, { active: flag, accountAdmin: !flag, workspaceId: workspace.id });
        const object = addObject(draft, 'CATALOG', text, { isolated: flag, subtype: text, ownerId: user.id });
        const securableId = object.id;
        draft.add('membership', { groupId: 2, memberId: user.id });
        draft.add('binding', { securableId, workspaceId: workspace.id, readOnly: flag });
        draft.add('source', { securableId, privilege: 'SELECT', targetId: null, lostName: text });
        draft.add('link', { kind: 'BUILT ON', fromId: securableId, toId: METASTORE_ID });
        draft.add('governedTag', { key: text, allowedValues: JSON.stringify([text]) });
        const expiresAt = flag ? Number.MAX_SAFE_INTEGER : null;
        const grant = draft.add('grant', {
          securableId,
          granteeId: user.id,
          privilege: text,
          expiresAt,
          requestId: text,
        });
        return { object, grant };
      });
      if (n % 3 > 0) continue;
      await store.write(SETUP, (draft) => {
        draft.edit('securable', result.object, { filtered: true });
        draft.remove('grant', [result.grant]);
      });
    }
    const written = await store.read(contentsOf);
    expect(written.revision).toBe(23);
    expect(await follower.read(contentsOf)).toEqual(written);
    expect(await (await reopen()).read(contentsOf)).toEqual(written);
  });

  it('holds a revision of more rows than a page or a batch', async () => {
    const { store, reopen } = await openBareStore();
    const follower = await reopen();
    await store.write(SETUP, (draft) => {
      for (let n = 0; n < 21_000; n++) addObject(draft, 'CATALOG', `c${n}`);
    });
    for (const other of [follower, await reopen()]) expect(await other.read(catalogNames)).toHaveLength(21_000);
  });

  it('never gives out an id twice, even one that only a detail or a dropped fact had', async () => {
    const { store, reopen } = await openBareStore();
    const follower = await reopen();
    await store.write(SETUP, async (draft) => {
      await draft.setDetail(METASTORE_ID, 'comment', 'kept');
      draft.remove('securable', [addObject(draft, 'CATALOG', 'gone')]);
    });
    for (const other of [store, follower, await reopen()]) expect(await other.read((state) => state.lastId)).toBe(4);
    expect(await store.readDetails([METASTORE_ID])).toEqual([
      { id: 3, securableId: METASTORE_ID, section: 'comment', value: '"kept"' },
    ]);
  });

  it('lets two objects trade names', async () => {
    const { store, reopen } = await openBareStore();
    const { result } = await store.write(SETUP, (draft) => [addCatalog('a')(draft), addCatalog('b')(draft)]);
    await store.write(SETUP, (draft) => {
      const parked = draft.edit('securable', result[0], { name: 'parked' });
      draft.edit('securable', result[1], { name: 'a' });
      draft.edit('securable', parked, { name: 'b' });
    });
    expect(await (await reopen()).read((state) => state.securable(result[0].id).name)).toBe('b');
  });
});

describe('a write', () => {
  it('takes no revision when it is a dry run or changes nothing', async () => {
    const { store } = await openBareStore();
    const dry = await store.write(SETUP, addCatalog('a'), { dryRun: true, alongside: (tx) => recordEvent(tx, EVENT) });
    expect(dry).toMatchObject({ revision: 1, changes: [{ type: 'securable' }] });
    expect(await store.write(SETUP, () => 'same')).toEqual({ result: 'same', revision: 1, changes: [] });
    expect(await store.read(catalogNames)).toEqual([]);
    expect(await store.db.securityEvent.count()).toBe(0);
  });

  it('refuses an expected revision that is not the head', async () => {
    const { store } = await openBareStore();
    await store.write(SETUP, addCatalog('a'), { expectRevision: 1 });
    await expect(store.write(SETUP, addCatalog('b'), { expectRevision: 1 })).rejects.toMatchObject({
      code: 'CONFLICT',
    });
  });

  it('runs `alongside` with or without changes', async () => {
    const { store } = await openBareStore();
    const alongside = (tx, { revision }) => recordEvent(tx, { ...EVENT, at: revision });
    await store.write(SETUP, () => null, { alongside });
    await store.write(SETUP, addCatalog('a'), { alongside });
    expect((await store.db.securityEvent.findMany({ orderBy: { id: 'asc' } })).map(({ at }) => at)).toEqual([1n, 2n]);
    expect(await store.db.revision.count()).toBe(2);
  });

  it('saves nothing when `alongside` throws', async () => {
    const { store, reopen } = await openBareStore();
    const writing = store.write(SETUP, addCatalog('a'), { alongside: () => fail('CONFLICT', 'Already decided.') });
    await expect(writing).rejects.toMatchObject({ code: 'CONFLICT', message: 'Already decided.' });
    for (const other of [store, await reopen()]) expect(await other.read(catalogNames)).toEqual([]);
  });

  it('saves nothing when the log cannot be written', async () => {
    const { store, reopen } = await openBareStore();
    await store.transaction((tx) => tx.$executeRaw`ALTER TABLE "Change" RENAME TO "Away"`);
    await expect(store.write(SETUP, addCatalog('a'))).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await store.transaction((tx) => tx.$executeRaw`ALTER TABLE "Away" RENAME TO "Change"`);

    for (const other of [store, await reopen()]) expect(await other.read(catalogNames)).toEqual([]);
    expect(await store.findByWords({ prefixes: ['a'], limit: 1 })).toEqual([]);
    expect((await store.write(SETUP, addCatalog('a'))).revision).toBe(2);
  });

  it('shows readers neither its draft nor its uncommitted rows', async () => {
    const { store } = await openBareStore();
    const [planned, saved] = [checkpoint(), checkpoint()];
    const writing = store.write(SETUP, (draft) => (addCatalog('a')(draft), planned.wait()), { alongside: saved.wait });
    for (const point of [planned, saved]) {
      await point.reached;
      expect(await store.read(catalogNames)).toEqual([]);
      expect(await store.db.securable.count()).toBe(1);
      expect(await store.db.revision.count()).toBe(1);
      point.resume();
    }
    await writing;
    expect(await store.read(catalogNames)).toEqual(['a']);
  });

  it('reaches the readers of its own process from memory, without their reading it back from the log', async () => {
    const { store } = await openBareStore();
    const transaction = store.database.transaction.bind(store.database);
    let reading;
    vi.spyOn(store.database, 'transaction').mockImplementationOnce(async (work) => {
      const result = await transaction(work);
      // With its changes gone from the log, a reader that followed the log would miss the catalog.
      await transaction((tx) => tx.change.deleteMany());
      reading = store.read(catalogNames);
      for (let turn = 0; turn < 10; turn++) await store.db.revision.count();
      return result;
    });
    await store.write(SETUP, addCatalog('a'));
    expect(await reading).toEqual(['a']);
  });

  it('reaches them as soon as it is committed, though the database has not said so yet', async () => {
    const { store } = await openBareStore();
    const transaction = store.database.transaction.bind(store.database);
    const [ending, committed] = [checkpoint(), checkpoint()];
    vi.spyOn(store.database, 'transaction').mockImplementationOnce((work) =>
      transaction((tx) => work(tx).finally(ending.wait)).finally(committed.wait),
    );
    const writing = store.write(SETUP, addCatalog('a'));
    await ending.reached;
    expect(await store.read(catalogNames)).toEqual([]);
    ending.resume();
    await committed.reached;
    expect(await store.read(catalogNames)).toEqual(['a']);
    committed.resume();
    await writing;
    expect(await store.read((state) => [state.revision, catalogNames(state)])).toEqual([2, ['a']]);
  });

  it('leaves a reader on the revision that it began with', async () => {
    const { store } = await openBareStore();
    const seen = await store.read(async (state) => {
      await store.write(SETUP, addCatalog('a'));
      return [state.revision, catalogNames(state)];
    });
    expect(seen).toEqual([1, []]);
  });
});

describe('two stores on one database', () => {
  it('lose no write and leave no gap when they race', async () => {
    const { store, reopen } = await openBareStore();
    const stores = [store, await reopen()];
    const next = (draft: Draft) => addObject(draft, 'CATALOG', `c${catalogNames(draft.state).length}`);
    const written = await Promise.all(Array.from({ length: 40 }, (_, n) => stores[n % 2].write(SETUP, next)));
    expect(written.map(({ revision }) => revision).sort((a, b) => a - b)).toEqual(written.map((_, n) => n + 2));
    for (const other of stores) expect(await other.read(catalogNames)).toHaveLength(40);
  });

  it.each([
    ['has changes', (draft: Draft) => addCatalog('stale')(draft), {}],
    ['is empty', () => null, {}],
    ['is empty but has `alongside`', () => null, { alongside: (tx) => recordEvent(tx, EVENT) }],
    ['throws', () => fail('NOT_FOUND', 'Stale.'), {}],
  ])('plan again when the other got in before a plan that %s', async (_, stalePlan, options) => {
    const { store, reopen } = await openBareStore();
    const other = await reopen();
    const plan = async (draft: Draft) => {
      if (catalogNames(draft.state).includes('revoked')) fail('PERMISSION_DENIED', 'No longer allowed.');
      await other.write(SETUP, addCatalog('revoked'));
      return stalePlan(draft);
    };
    await expect(store.write(SETUP, plan, options)).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
    expect(await store.read(catalogNames)).toEqual(['revoked']);
    expect(await store.db.securityEvent.count()).toBe(0);
  });
});

it('lets a slow write through although another process never stops writing', async () => {
  const { store, reopen } = await openBareStore();
  const other = await reopen();
  const racing: Promise<unknown>[] = [];
  await store.write(SETUP, async (draft) => {
    racing.push(other.write(SETUP, addCatalog(`quick${racing.length}`)));
    // The first gets in. The second is kept out until this one is saved.
    await (racing.length === 1 ? racing[0] : setTimeout(100));
    addCatalog('slow')(draft);
  });
  await Promise.all(racing);
  expect(await other.read(catalogNames)).toEqual(['quick0', 'quick1', 'slow']);
});

describe('a failing database', () => {
  it('takes no write that was planned on the history that it had before', async () => {
    const { store } = await openBareStore();
    const writing = store.write(SETUP, async (draft) => {
      await store.transaction((tx) => tx.revision.updateMany({ data: { hash: 'restored' } }));
      addCatalog('a')(draft);
    });
    await expect(writing).rejects.toThrow('has another history');
    expect(await store.db.revision.count()).toBe(1);
  });

  it('is not followed past a change or a revision that is missing from the log', async () => {
    const { store, reopen } = await openBareStore();
    const other = await reopen();
    for (const name of ['a', 'b', 'c', 'd']) await other.write(SETUP, addCatalog(name));
    for (const revisionId of [5, 3]) {
      await store.transaction((tx) => tx.change.deleteMany({ where: { revisionId } }));
      await expect(store.read(catalogNames)).rejects.toThrow(`lacks changes of revision ${revisionId}`);
    }
    await store.transaction((tx) => tx.revision.deleteMany({ where: { id: 3 } }));
    await expect(store.read(catalogNames)).rejects.toThrow('lacks revision 3');
  });

  it('makes a read unavailable rather than stale', async () => {
    const { store } = await openBareStore();
    await store.transaction((tx) => tx.$executeRaw`ALTER TABLE "Revision" RENAME TO "Away"`);
    await expect(store.read(catalogNames)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await expect(store.db.revision.findMany()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  });

  it('is refused when it has gone back in time', async () => {
    const { store } = await openBareStore();
    await store.transaction(async (tx) => [await tx.change.deleteMany(), await tx.revision.deleteMany()]);
    await expect(store.read(catalogNames)).rejects.toThrow('went back from revision 1 to 0');
  });

  it.runIf(TEST_DATABASE_URL)('is used again once PostgreSQL takes connections again', async () => {
    const { store, location } = await openBareStore();
    const name = new URL(location.databaseUrl).pathname.slice(1);
    await runOn(TEST_DATABASE_URL, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await runOn(
      TEST_DATABASE_URL,
      `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`,
    );
    await expect(store.read(catalogNames)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await expect(store.transaction((tx) => recordEvent(tx, EVENT))).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    await runOn(TEST_DATABASE_URL, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
    expect((await store.write(SETUP, addCatalog('a'))).revision).toBe(2);
  });
});

describe.skipIf(TEST_DATABASE_URL)('SQLite', () => {
  it('keeps its files to their owner and syncs each commit', async () => {
    const { store, location } = await openBareStore();
    const files = readdirSync(location.dataDir).sort();
    expect(files).toEqual(['grantline.db', 'grantline.db-shm', 'grantline.db-wal']);
    for (const name of ['.', ...files]) expect(statSync(join(location.dataDir, name)).mode & 0o077).toBe(0);
    expect(await store.transaction((tx) => tx.$queryRaw`PRAGMA synchronous`)).toEqual([{ synchronous: 2n }]);
  });

  it('serves reads while a write waits for the lock', async () => {
    const { store, location } = await openBareStore();
    // The holder is on this thread, so a wait on this thread would never end.
    const holder = new Sqlite(join(location.dataDir, 'grantline.db')).exec('BEGIN IMMEDIATE');
    const planned = checkpoint();
    const writing = store.write(SETUP, (draft) => (addCatalog('a')(draft), void planned.wait()));
    await planned.reached;
    for (let turn = 0; turn < 20; turn++) {
      await new Promise(setImmediate);
      expect(await store.read(catalogNames)).toEqual([]);
    }
    holder.close();
    expect((await writing).revision).toBe(2);
  });
});
