import { expect, test, vi } from 'vitest';
import { ADMIN, ANA, BOB, DAY, metastoreAfter, ORDERS, SHOP, START } from '@/lib/access/testing';
import { importFacts } from '@/lib/commands/import/import-facts';
import { read, write } from '@/lib/gate/gate';
import { toCsv, wholeAnswer } from '@/lib/questions/question';
import { applyRevokes } from './apply';
import { closeReview, decideItems } from './decide';
import { reviewItemsQuestion } from './evidence';
import { outlinesOf } from './outlines';
import { startReview } from './start';

const CAT = 'cat@example.com';
const CATALOG = { kind: 'CATALOG', name: 'shop' };
/** Bob owns the table and may enter its schema. Ana and Cat are readers, and so is Bob as one of the team. */
const TEAM = `${SHOP} CREATE USER \`${CAT}\`; CREATE TABLE shop.sales.secret (id INT);
  CREATE GROUP juniors; ALTER GROUP juniors ADD USER \`${CAT}\`;
  CREATE GROUP readers; ALTER GROUP readers ADD USER \`${ANA}\`; ALTER GROUP readers ADD GROUP juniors;
  CREATE GROUP inner_team; ALTER GROUP inner_team ADD USER \`${BOB}\`;
  CREATE GROUP team; ALTER GROUP team ADD GROUP inner_team;
  GRANT USE CATALOG ON CATALOG shop TO \`account users\`; GRANT USE SCHEMA ON SCHEMA shop.sales TO \`account users\`;
  GRANT SELECT ON TABLE shop.sales.orders TO readers; GRANT SELECT ON TABLE shop.sales.orders TO team;
  GRANT SELECT ON TABLE shop.sales.secret TO \`${ANA}\`; ALTER TABLE shop.sales.orders OWNER TO \`${BOB}\`;`;
const ROW = { type: 'grant', file: 'grants.csv', line: 2 } as const;
const READERS = 'SELECT shop.sales.orders readers';
const OWN = 'SELECT shop.sales.orders team';
const SECRET = `SELECT shop.sales.secret ${ANA}`;
const EVERYONE = ['USE CATALOG shop account users', 'USE SCHEMA shop.sales account users'];

const labelOf = ({ privilege, name, grantee }) => `${privilege} ${name} ${grantee.name}`;
const refused = (work: Promise<unknown>, code: string, words = '') =>
  expect(work).rejects.toMatchObject({ code, message: expect.stringContaining(words) });

async function reviewAfter(more = '') {
  const metastore = await metastoreAfter(TEAM + more);
  const { ask, caller } = metastore;
  const { id } = await startReview(await caller(), { ...CATALOG, due: START + DAY });
  const list = (as = ADMIN, input = {}) => ask(as, 'reviewItems', { id, ...input });
  const item = async (label: string) => (await list()).items.find((each) => labelOf(each) === label);
  const decide = async (as: string, decision, labels: string[], input = {}) => {
    const grantIds = await Promise.all(labels.map(async (label) => (await item(label)).grantId));
    return decideItems(await caller(as), { id, grantIds, decision, ...input });
  };
  const apply = async (as: string, input = {}) => applyRevokes(await caller(as), { id, ...input });
  const close = async (as = ADMIN) => closeReview(await caller(as), { id });
  const reads = async (as: string) =>
    (await ask(ADMIN, 'check', { principal: as, privilege: 'SELECT', ...ORDERS })).allowed;
  return { ...metastore, id, list, item, decide, apply, close, reads };
}

test('the metastore admin starts one review at a time, of a catalog or schema that has grants', async () => {
  const { caller, run } = await reviewAfter();
  const start = async (as: string, input = {}) =>
    startReview(await caller(as), { ...CATALOG, due: START + DAY, ...input });
  await refused(start(BOB), 'PERMISSION_DENIED');
  await refused(start(ADMIN), 'ALREADY_EXISTS');
  await refused(start(ADMIN, ORDERS), 'NOT_APPLICABLE');
  await refused(start(ADMIN, { kind: 'SCHEMA', name: 'shop.sales', due: START }), 'INVALID', 'future');
  await run('CREATE CATALOG bare');
  await refused(start(ADMIN, { name: 'bare' }), 'INVALID', 'nothing to review');
  expect((await start(ADMIN, { kind: 'SCHEMA', name: 'shop.sales' })).counts.all).toBe(4);
});

test('after a decision, only the rows that it touched are read again', async () => {
  const { list, decide, store, id } = await reviewAfter();
  await list();
  await decide(BOB, 'keep', [READERS]);
  const findMany = vi.spyOn(store.db.reviewItem, 'findMany');
  const decisions = async () =>
    (await outlinesOf(store.db, await store.db.review.findUniqueOrThrow({ where: { id } }))).map((row) => row.decision);
  expect(await decisions()).toEqual([null, null, 'keep', null, null]);
  expect(await decisions()).toEqual([null, null, 'keep', null, null]);
  expect(await Promise.all(findMany.mock.results.map(async ({ value }) => (await value).length))).toEqual([1]);
});

test('its items are the grants of that moment, paged in the order of the tree, and its reviewers are told', async () => {
  const { run, list, item, ask, id, store, clock } = await reviewAfter();
  await run(`GRANT MODIFY ON TABLE shop.sales.orders TO readers; ALTER USER \`${ANA}\` DEACTIVATE`);
  const first = await list(ADMIN, { limit: 3 });
  const second = await list(ADMIN, { limit: 3, cursor: first.next });
  expect([...first.items, ...second.items].map(labelOf)).toEqual([...EVERYONE, READERS, OWN, SECRET]);
  expect([first.total, second.next]).toEqual([5, null]);
  expect((await list(ADMIN, { filter: 'READERS' })).items.map(labelOf)).toEqual([READERS]);

  const { reaches, reviewers, grantId } = await item(READERS);
  expect([reaches, reviewers.names]).toEqual([{ total: 1, names: [CAT] }, [BOB]]);
  expect((await ask(BOB, 'reviewReached', { id, grantId })).items).toEqual([{ name: CAT, kind: 'USER' }]);
  expect((await store.db.outbox.findMany()).map(({ address }) => address).sort()).toEqual([ADMIN, BOB]);

  expect(first.review.status).toBe('open');
  clock.now += DAY;
  expect((await list()).review.status).toBe('overdue');
});

test('a caller sees and counts only the items on objects whose metadata it reads', async () => {
  const { list, ask, decide, item, id, run } = await reviewAfter();
  const seen = await list(BOB);
  expect(seen.items.map(labelOf)).toEqual([READERS, OWN]);
  expect(seen.review).toMatchObject({ limited: true, counts: { all: 2, pending: 2, mine: 1 } });
  await refused(decide(BOB, 'keep', [SECRET]), 'NOT_FOUND');
  await refused(ask(BOB, 'reviewReached', { id, grantId: (await item(SECRET)).grantId }), 'NOT_FOUND');
  await refused(list(ANA), 'NOT_FOUND');
  expect([(await ask(ANA, 'reviews', {})).total, (await ask(BOB, 'reviews', {})).total]).toEqual([0, 1]);
  expect([(await ask(ANA, 'session', {})).mayReview, (await ask(BOB, 'session', {})).mayReview]).toEqual([false, true]);

  await run(`GRANT READ METADATA ON METASTORE TO \`${ANA}\``);
  expect((await list(ANA)).review.counts).toMatchObject({ all: 5, mine: 0 });
  await refused(decide(ANA, 'keep', [READERS]), 'PERMISSION_DENIED', 'Only a manager');
});

test('nobody reviews their own, the admin reviews what everyone has, and an item for nobody says so', async () => {
  const own = `SELECT shop.sales.secret ${ADMIN}`;
  const { decide, item, run } = await reviewAfter(`GRANT SELECT ON TABLE shop.sales.secret TO \`${ADMIN}\`;`);
  await refused(decide(BOB, 'keep', [READERS, OWN]), 'PERMISSION_DENIED', 'a group that they are in');
  expect((await item(READERS)).status).toBe('pending');
  expect((await item(OWN)).reviewers.names).toEqual([ADMIN]);
  await refused(decide(ADMIN, 'keep', [own]), 'PERMISSION_DENIED', 'themselves');
  expect((await item(own)).reviewers.total).toBe(0);

  await run(`ALTER CATALOG shop OWNER TO \`${CAT}\``);
  expect((await item(own)).reviewers.names).toEqual([CAT]);
  await decide(CAT, 'keep', [own]);
  await refused(decide(CAT, 'keep', EVERYONE), 'PERMISSION_DENIED', 'metastore admin');
  await decide(ADMIN, 'keep', EVERYONE);
  await run(`ALTER TABLE shop.sales.orders OWNER TO \`${ADMIN}\``);
  await refused(decide(BOB, 'keep', [READERS]), 'NOT_FOUND');
});

test('a group whose members are unknown carries its caveat', async () => {
  const { caller, ask } = await metastoreAfter(SHOP);
  const facts = [{ ...ROW, ...ORDERS, grantee: 'strangers', privilege: 'SELECT' }];
  await write(await caller(), (draft) => importFacts(draft, facts));
  const { id } = await startReview(await caller(), { ...CATALOG, due: START + DAY });
  expect((await ask(ADMIN, 'reviewItems', { id })).items).toMatchObject([
    { reaches: { total: 0 }, caveats: [{ code: 'UNKNOWN_MEMBERS', message: expect.stringContaining('strangers') }] },
  ]);
});

test('of two who decide at once one wins, and a decision is replaced only on purpose', async () => {
  const { decide, item } = await reviewAfter();
  const results = await Promise.allSettled([decide(BOB, 'revoke', [READERS]), decide(ADMIN, 'keep', [READERS])]);
  expect(results.map((result) => result.reason?.code ?? 'saved').sort()).toEqual(['CONFLICT', 'saved']);
  await decide(BOB, 'keep', [READERS], { replace: true, note: 'Needed' });
  expect(await item(READERS)).toMatchObject({ status: 'kept', decidedBy: BOB, decidedAt: START, note: 'Needed' });
});

test('revokes are previewed, and applied by id in one revision, as far as the applier manages', async () => {
  const { decide, apply, item, run, reads, ask, id } = await reviewAfter();
  await refused(apply(BOB), 'CONFLICT', 'No revoke');
  await decide(ADMIN, 'revoke', [READERS, SECRET]);
  const { impact, changes, grants } = await apply(BOB, { dryRun: true });
  expect(grants).toEqual(['SELECT on table shop.sales.orders for readers']);
  expect([changes, impact.losing.map(({ name }) => name), await reads(ANA)]).toEqual([1, [ANA, CAT], true]);

  await run(`GRANT SELECT ON TABLE shop.sales.orders TO readers UNTIL '2030-02-01'`);
  await refused(apply(BOB, { digest: impact.digest }), 'CONFLICT', 'impact');
  const { revision } = await apply(BOB, { digest: (await apply(BOB, { dryRun: true })).impact.digest });
  expect(await item(READERS)).toMatchObject({ status: 'revoked', revision });
  expect([(await item(SECRET)).status, await reads(ANA)]).toEqual(['revoking', true]);
  expect(await ask(ADMIN, 'entry', { revision })).toMatchObject({
    actor: BOB,
    reason: `Revoked in the review of catalog shop (${id})`,
  });
  await refused(decide(ADMIN, 'keep', [READERS], { replace: true }), 'CONFLICT', 'already revoked');
});

test('an applier can revoke the very grants that make it a manager', async () => {
  const { decide, apply, list } = await reviewAfter(`GRANT MANAGE, SELECT ON SCHEMA shop.sales TO \`${CAT}\`;`);
  await decide(ADMIN, 'revoke', (await list(CAT)).items.map(labelOf));
  expect((await apply(CAT)).changes).toBe(6);
});

test('closing waits for the revokes, and fixes the evidence', async () => {
  const { decide, apply, close, run, list, caller, id, clock } = await reviewAfter(
    `GRANT MODIFY ON TABLE shop.sales.orders TO team UNTIL '2030-01-01T01:00:00Z';`,
  );
  await decide(BOB, 'revoke', [READERS], { note: '=1+1' });
  await decide(ADMIN, 'revoke', [SECRET]);
  await decide(ADMIN, 'keep', [OWN]);
  await run('DROP TABLE shop.sales.secret; ALTER TABLE shop.sales.orders RENAME TO shop.sales.bought');
  clock.now += DAY;
  await refused(close(BOB), 'PERMISSION_DENIED');
  await refused(close(), 'CONFLICT', 'not applied');
  const { revision } = await apply(ADMIN);
  const counts = { all: 6, mine: 0, pending: 2, kept: 1, revoking: 0, waiting: 0, revoked: 1, gone: 2 };
  expect(await close()).toMatchObject({ status: 'closed', closedBy: ADMIN, counts });
  await refused(decide(ADMIN, 'keep', EVERYONE), 'CONFLICT', 'closed');

  await run('REVOKE SELECT ON TABLE shop.sales.bought FROM team');
  expect((await list()).review.counts).toEqual(counts);
  const all = await read(await caller(), (reader) => wholeAnswer(reader, reviewItemsQuestion, { id, show: 'all' }));
  const lines = toCsv(reviewItemsQuestion.table(all)).trim().split('\n');
  expect(lines).toHaveLength(7);
  expect(lines[3]).toContain(
    `TABLE,shop.sales.bought,shop.sales.orders,readers,GROUP,SELECT,,revoked,revoke,${BOB},2030-01-01T00:00:00.000Z,'=1+1,${revision}`,
  );
  expect(lines[6]).toContain(`shop.sales.secret,${ANA},USER,SELECT,,gone,revoke,${ADMIN}`);
});

test('a review of more items than one query reads is counted, paged and exported whole', async () => {
  const { caller, ask } = await metastoreAfter(SHOP);
  const facts = Array.from({ length: 5200 }, (_, n) => ({
    ...ROW,
    kind: 'TABLE',
    name: `shop.sales.t${n % 100}`,
    grantee: `group${Math.floor(n / 100)}`,
    privilege: 'SELECT',
  }));
  await write(await caller(), (draft) => importFacts(draft, facts));
  const { id, counts } = await startReview(await caller(), { ...CATALOG, due: START + DAY });
  const first = await ask(ADMIN, 'reviewItems', { id, limit: 5100 });
  const second = await ask(ADMIN, 'reviewItems', { id, limit: 5100, cursor: first.next });
  expect([counts.mine, new Set([...first.items, ...second.items].map(labelOf)).size]).toEqual([5200, 5200]);
}, 30_000);

test("kept counts follow decisions, changes and the end of a grant, and are nobody else's", async () => {
  const { list, decide, run, clock } = await reviewAfter(
    `GRANT MODIFY ON TABLE shop.sales.orders TO juniors UNTIL '2030-01-03';
     GRANT READ METADATA ON TABLE shop.sales.secret TO \`${BOB}\` UNTIL '2030-01-05';`,
  );
  const counts = async (as = BOB) => {
    const { all, mine, kept, gone } = (await list(as)).review.counts;
    return [all, mine, kept, gone];
  };
  expect([await counts(), await counts(ADMIN), await counts()]).toEqual([
    [5, 2, 0, 0],
    [7, 7, 0, 0],
    [5, 2, 0, 0],
  ]);
  await decide(BOB, 'keep', [READERS]);
  expect(await counts()).toEqual([5, 1, 1, 0]);
  clock.now = START + 2 * DAY;
  expect(await counts()).toEqual([5, 0, 1, 1]);
  clock.now = START + 4 * DAY;
  expect(await counts()).toEqual([3, 0, 1, 1]);
  await run('REVOKE SELECT ON TABLE shop.sales.orders FROM team');
  expect(await counts()).toEqual([3, 0, 1, 2]);
});
