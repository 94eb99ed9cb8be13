import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, metastoreAfter, namesIn } from '@/lib/access/testing';
import { tableOfPrincipals } from './summary';

const GROUPS = `
  CREATE GROUP analysts; CREATE GROUP finance; CREATE GROUP staff; CREATE SERVICE PRINCIPAL etl;
  ALTER GROUP analysts ADD USER \`${ANA}\`, \`${BOB}\`;
  ALTER GROUP finance ADD GROUP analysts; ALTER GROUP staff ADD GROUP finance;`;

test('names that start with the filter come first, on every page', async () => {
  const { ask } = await metastoreAfter('CREATE GROUP Bank; CREATE GROUP analysts; CREATE GROUP finance');
  const names = [];
  let cursor;
  do {
    const page = await ask(ANA, 'principals', { filter: 'AN', limit: 1, cursor });
    names.push(...namesIn(page));
    cursor = page.next;
  } while (cursor);
  expect(names).toEqual([ANA, 'analysts', 'Bank', 'finance']);
  expect(namesIn(await ask(ANA, 'principals', { kind: 'USER' }))).toEqual([ADMIN, ANA, BOB]);
});

test('a member sees its own groups, with the way to each', async () => {
  const { ask } = await metastoreAfter(GROUPS);
  const { items } = await ask(ANA, 'groupsOf', { name: ANA });
  expect(items.map(({ name, through }) => [name, through])).toEqual([
    ['account users', []],
    ['analysts', []],
    ['finance', ['analysts']],
    ['staff', ['analysts', 'finance']],
  ]);
});

test("others' memberships and roles are for admins and auditors", async () => {
  const { run, ask } = await metastoreAfter(GROUPS);
  const denied = { code: 'PERMISSION_DENIED' };
  await expect(ask(ANA, 'members', { name: 'analysts' })).rejects.toMatchObject(denied);
  await expect(ask(ANA, 'groupsOf', { name: BOB })).rejects.toMatchObject(denied);
  expect(await ask(ANA, 'principal', { name: 'analysts' })).toMatchObject({
    memberCount: null,
    seesMemberships: false,
  });
  expect(await ask(ANA, 'principal', { name: ADMIN })).toMatchObject({ accountAdmin: null, hasSignedIn: null });

  await run(`GRANT READ METADATA ON METASTORE TO \`${ANA}\``);
  expect(namesIn(await ask(ANA, 'members', { name: 'analysts' }))).toEqual([ANA, BOB]);
  expect(await ask(ANA, 'principal', { name: ADMIN })).toMatchObject({
    accountAdmin: true,
    seesTokens: false,
    refusals: { administer: 'Only an account admin may do this.' },
  });
});

test('the directory narrows to a standing, and lists the account admins only to those who may know them', async () => {
  const { run, ask } = await metastoreAfter(GROUPS);
  await run({ type: 'setActive', name: BOB, active: false });
  expect(namesIn(await ask(ANA, 'principals', { only: 'deactivated' }))).toEqual([BOB]);
  expect(namesIn(await ask(ADMIN, 'principals', { only: 'account-admins' }))).toEqual([ADMIN]);
  await expect(ask(ANA, 'principals', { only: 'account-admins' })).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  const rowsFor = async (as) => tableOfPrincipals(await ask(as, 'principals', { filter: 'analysts' })).rows;
  expect(await rowsFor(ADMIN)).toEqual([['analysts', 'GROUP', true, false, 2]]);
  expect(await rowsFor(ANA)).toEqual([['analysts', 'GROUP', true, null, null]]);
});

test('an admin may invite a user and make a token for a service principal, and not the reverse', async () => {
  const { ask } = await metastoreAfter(GROUPS);
  const refusals = async (name) => (await ask(ADMIN, 'principal', { name })).refusals;
  expect(await refusals(ANA)).toMatchObject({ invite: null, createToken: expect.any(String) });
  expect(await refusals('etl')).toMatchObject({ invite: expect.any(String), createToken: null });
});

test('what someone owns is listed without what is hidden, also from the cursor', async () => {
  const catalogs = ['a', 'hidden', 'b', 'unseen'].map((name) => `CREATE CATALOG ${name};`).join('');
  const { ask } = await metastoreAfter(`${catalogs}
    GRANT USE CATALOG ON CATALOG a TO \`${ANA}\`; GRANT USE CATALOG ON CATALOG b TO \`${ANA}\``);
  const first = await ask(ANA, 'holdings', { principal: ADMIN, of: 'owned-directly', limit: 2 });
  const second = await ask(ANA, 'holdings', { principal: ADMIN, of: 'owned-directly', limit: 2, cursor: first.next });
  expect([namesIn(first), namesIn(second), second.next]).toEqual([['', 'a'], ['b', 'main'], null]);
});
