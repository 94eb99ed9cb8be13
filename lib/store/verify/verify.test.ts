import { expect, it } from 'vitest';
import { addObject, openBareStore, SETUP } from '../testing/facts';
import { verify } from './verify';

/** Revision 2 adds the catalogs 3 and 4, revision 3 a grant (5), and revision 4 revokes it. */
async function afterARevoke() {
  const { store } = await openBareStore();
  await store.write(SETUP, (draft) => ['a', 'b'].map((name) => addObject(draft, 'CATALOG', name)));
  const fields = { securableId: 3, granteeId: 2, privilege: 'BROWSE', expiresAt: 2 ** 50, requestId: null };
  const { result } = await store.write(SETUP, (draft) => draft.add('grant', fields));
  await store.write(SETUP, (draft) => draft.remove('grant', [result]));
  return store;
}

const GRANT_BACK = `INSERT INTO "Grant" VALUES (5, 3, 2, 'BROWSE', ${2 ** 50}, NULL)`;
const without = (revision: number) => [
  `DELETE FROM "Change" WHERE "revisionId" = ${revision}`,
  `DELETE FROM "Revision" WHERE id = ${revision}`,
];

it.each([
  ['a revoked grant that is back', [GRANT_BACK], [/^Grant 5 is .*BROWSE.*, but revision 4 removed it/]],
  ['a row that was never logged', [`INSERT INTO "Membership" VALUES (-1, 2, 2)`], [/^Membership -1 is .*never had it/]],
  [
    'an edited row',
    ['UPDATE "Principal" SET "accountAdmin" = TRUE'],
    [/"accountAdmin":true.*revision 1 left.*"accountAdmin":false/],
  ],
  ['a missing row', ['DELETE FROM "Securable" WHERE id = 4'], [/^Securable 4 has no row, but revision 2 left .*"b"/]],
  [
    'an edited header',
    [`UPDATE "Revision" SET "actorName" = 'x' WHERE id = 3`],
    [/^Revision 3 does not match its hash/],
  ],
  [
    'a missing change',
    ['DELETE FROM "Change" WHERE "revisionId" = 2 AND position = 1'],
    [/^Revision 2 has 1 changes, and should have 2/, /^Securable 4 is/],
  ],
  [
    'an unreadable change',
    [`UPDATE "Change" SET "before" = '{' WHERE "revisionId" = 4`],
    [/^Change 0 of revision 4 cannot be read/, /^Revision 4 does not match/, /^Grant 5 has no row/],
  ],
  [
    'a gap',
    without(3),
    [/^Revision 3 is missing/, /^Revision 4 does not begin from Grant 5/, /^Revision 4 does not match/],
  ],
])('finds %s', async (_, statements, problems) => {
  const store = await afterARevoke();
  for (const statement of statements) await store.transaction((tx) => tx.$executeRawUnsafe(statement));
  expect(await verify(store.database)).toMatchObject({
    sound: false,
    problems: problems.map((each) => expect.stringMatching(each)),
  });
});

it('finds a log that was cut short, rows and all, only by a hash kept from before', async () => {
  const store = await afterARevoke();
  const { hash, ...verdict } = await verify(store.database);
  expect(verdict).toEqual({ sound: true, revision: 4, changes: 6, rows: 4, problemCount: 0, problems: [] });
  for (const statement of [...without(4), GRANT_BACK]) await store.transaction((tx) => tx.$executeRawUnsafe(statement));
  expect((await verify(store.database)).sound).toBe(true);
  expect((await verify(store.database, hash)).problems).toEqual([expect.stringContaining('cut short')]);
});

it('reads past a page, and counts the problems that it does not list', async () => {
  const { store } = await openBareStore();
  for (const count of [998, 1500]) {
    await store.write(SETUP, (draft) =>
      Array.from({ length: count }, (_, n) => addObject(draft, 'CATALOG', `${count}-${n}`)),
    );
  }
  expect(await verify(store.database)).toMatchObject({ sound: true, changes: 2500, rows: 2500 });
  await store.transaction((tx) => tx.securable.updateMany({ data: { isolated: true } }));
  expect(await verify(store.database)).toMatchObject({ problemCount: 2499, problems: { length: 100 } });
});
