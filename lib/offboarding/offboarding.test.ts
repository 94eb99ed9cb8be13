import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, metastoreAfter, ORDERS, SHOP } from '@/lib/access/testing';
import { invite, inviteeOf } from '@/lib/auth/invitations';
import { signIn } from '@/lib/auth/sign-in';
import { ANN, installation, PASSWORD, tokenIn } from '@/lib/auth/testing';
import { createToken, holderOf } from '@/lib/auth/tokens';
import { createRequest, createRequestInput } from '@/lib/requests/ask';
import { offboard } from './offboard';

const CAT = 'cat@example.com';
/** Ana's view works by her own grant. The admin's view and share draw on it, and Bob reads the admin's. */
const ANAS = `${SHOP} CREATE USER \`${CAT}\`; CREATE GROUP team; ALTER GROUP team ADD USER \`${ANA}\`;
  GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\`;
  GRANT SELECT ON TABLE shop.sales.orders TO \`${ANA}\`; GRANT SELECT ON TABLE shop.sales.orders TO team;
  CREATE VIEW shop.sales.recent AS SELECT * FROM shop.sales.orders;
  CREATE VIEW shop.sales.report AS SELECT * FROM shop.sales.recent;
  CREATE SHARE feed; ALTER SHARE feed ADD VIEW shop.sales.recent;
  GRANT SELECT ON VIEW shop.sales.recent TO \`${ADMIN}\`; GRANT SELECT ON VIEW shop.sales.report TO \`${BOB}\`;
  ALTER VIEW shop.sales.recent OWNER TO \`${ANA}\`; ALTER USER \`${ANA}\` SET ACCOUNT ADMIN;`;

const refused = (work: Promise<unknown>, code: string, words = '') =>
  expect(work).rejects.toMatchObject({ code, message: expect.stringContaining(words) });

async function leaving(more = '') {
  const metastore = await metastoreAfter(ANAS + more);
  const leave = async (as: string, input = {}) => offboard(await metastore.caller(as), { principal: ANA, ...input });
  const part = async (as: string, name: string, input = {}) =>
    (await metastore.ask(as, 'leaver', { name: ANA, part: name, ...input })).items;
  const names = async (as: string, name: string) => (await part(as, name)).map(({ subject }) => subject.name);
  return { ...metastore, leave, part, names };
}

test('lists what they have, previews what would break, and makes one change', async () => {
  const { leave, names, ask, run } = await leaving();
  await run([
    { type: 'createGovernedTag', key: 'pii', values: [] },
    { type: 'setTagAssigner', key: 'pii', principal: ANA, present: true },
  ]);
  const everything = () => Promise.all(['owned', 'dependants', 'grants', 'groups'].map((part) => names(ADMIN, part)));
  expect(await everything()).toEqual([
    ['shop.sales.recent'],
    ['feed', 'shop.sales.recent', 'shop.sales.report'],
    ['pii', 'shop.sales.orders'],
    ['team'],
  ]);

  const toCat = await leave(ADMIN, { newOwner: CAT, dryRun: true });
  expect(toCat.impact.broken).toEqual(['share feed', 'view shop.sales.recent', 'view shop.sales.report']);
  const { impact } = await leave(ADMIN, { newOwner: 'team', dryRun: true });
  expect([impact.broken, impact.losing.map(({ name }) => name)]).toEqual([[], [ANA]]);
  await refused(leave(ADMIN, { newOwner: CAT, digest: impact.digest }), 'CONFLICT');
  expect(await ask(ADMIN, 'principal', { name: ANA })).toMatchObject({ active: true });

  const done = await leave(ADMIN, { newOwner: 'team', digest: impact.digest });
  expect(done).toMatchObject({
    revision: toCat.revision + 1,
    transferred: 1,
    revoked: 2,
    groupsLeft: 1,
    limited: false,
  });
  expect(await everything()).toEqual([[], [], [], []]);
  expect(await ask(ADMIN, 'principal', { name: ANA })).toMatchObject({ active: false, accountAdmin: false });
  expect((await ask(BOB, 'check', { privilege: 'SELECT', kind: 'VIEW', name: 'shop.sales.report' })).allowed).toBe(
    true,
  );
});

test('it is for an account admin, of someone else, with a new owner who can take over', async () => {
  const { leave, part, run } = await leaving();
  await refused(leave(BOB, { newOwner: BOB }), 'PERMISSION_DENIED');
  await refused(part(BOB, 'groups'), 'PERMISSION_DENIED');
  await refused(leave(ANA, { newOwner: BOB }), 'PERMISSION_DENIED', 'Another account admin');
  await refused(leave(ADMIN, { principal: 'team' }), 'INVALID', 'group');
  await refused(leave(ADMIN), 'INVALID', 'newOwner');
  await refused(leave(ADMIN, { newOwner: ANA }), 'INVALID', 'leaving');
  await run(`ALTER USER \`${CAT}\` DEACTIVATE`);
  await refused(leave(ADMIN, { newOwner: CAT }), 'INVALID', 'deactivated');
});

test('an admin who sees less learns nothing of the rest, and still deactivates', async () => {
  const { leave, names, ask, caller } = await leaving(`ALTER USER \`${CAT}\` SET ACCOUNT ADMIN;`);
  const input = createRequestInput.parse({ ...ORDERS, privileges: ['MODIFY'], reason: 'A fix' });
  const { id } = await createRequest(await caller(ANA), input);
  for (const part of ['owned', 'dependants', 'grants', 'requests']) expect(await names(CAT, part)).toEqual([]);
  expect(await names(ADMIN, 'requests')).toEqual(['MODIFY on table shop.sales.orders']);
  expect(JSON.stringify(await leave(CAT, { dryRun: true }))).not.toMatch(/recent|orders|report|feed/);
  expect(await leave(CAT)).toMatchObject({ changes: 2, limited: true, staying: { owned: 0, grants: 0 } });
  expect(await ask(ADMIN, 'principal', { name: ANA })).toMatchObject({ active: false });
  expect(await ask(ADMIN, 'request', { id })).toMatchObject({
    status: 'cancelled',
    note: `${ANA} has been offboarded.`,
  });
  expect(await leave(ADMIN, { newOwner: 'team' })).toMatchObject({ transferred: 1, revoked: 1 });
});

test('a manager who is not the metastore admin passes a view only to itself', async () => {
  const { leave, part } = await leaving(
    `ALTER USER \`${CAT}\` SET ACCOUNT ADMIN; GRANT MANAGE ON CATALOG shop TO \`${CAT}\`;`,
  );
  expect(await part(CAT, 'owned', { newOwner: BOB })).toMatchObject([
    { stays: expect.stringContaining('only to yourself') },
  ]);
  expect(await leave(CAT, { newOwner: BOB })).toMatchObject({ transferred: 0, revoked: 1, staying: { owned: 1 } });
  expect(await leave(CAT, { newOwner: CAT })).toMatchObject({ transferred: 1, staying: { owned: 0 } });
});

test('taking the metastore over in a preview shows nothing of what it holds', async () => {
  const { leave } = await leaving(`ALTER USER \`${CAT}\` SET ACCOUNT ADMIN; ALTER METASTORE OWNER TO \`${ANA}\`;`);
  const preview = await leave(CAT, { newOwner: CAT, dryRun: true });
  expect(preview).toMatchObject({ transferred: 1, revoked: 0 });
  expect(JSON.stringify(preview)).not.toMatch(/recent|orders|report|feed/);
});

test('their password, sessions, links and tokens end, and reactivating revives none', async () => {
  const { store, as, join, run, idBehind, visit, operator } = await installation();
  const cookies = await join(ANN);
  await run({ type: 'setAccountAdmin', name: ANN, accountAdmin: true });
  const { token } = await createToken(await as(ANN), { label: 'laptop', days: 30 });
  const links = [await invite(operator, ANN, 'reset'), await invite(await as(ANN), 'friend@example.com')];
  const admin = await as(ADMIN);

  await offboard(admin, { principal: ANN, dryRun: true });
  expect([await holderOf(store, token), await idBehind(cookies)]).not.toContain(null);
  expect(await offboard(admin, { principal: ANN })).toMatchObject({ tokensRevoked: 1 });
  await run({ type: 'setActive', name: ANN, active: true });
  await run({ type: 'setAccountAdmin', name: ANN, accountAdmin: true });

  expect([await holderOf(store, token), await idBehind(cookies)]).toEqual([null, null]);
  expect(await Promise.all(links.map((link) => inviteeOf(store, tokenIn(link))))).toEqual([null, null]);
  await refused(signIn(visit(), { email: ANN, password: PASSWORD }), 'UNAUTHENTICATED');
  await refused(invite(admin, ANN), 'PERMISSION_DENIED', 'already signed in');
});
