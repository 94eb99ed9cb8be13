import { expect, test } from 'vitest';
import { ensureGrant } from '@/lib/commands/grants';
import { addSecurable } from '@/lib/commands/securables';
import { lookUp, requirePrincipal } from '@/lib/evaluator/names';
import { write } from '@/lib/gate/gate';
import { decodeCursor, encodeCursor } from '@/lib/paging';
import { toCsv } from '@/lib/questions/question';
import { HOUR } from '@/lib/time';
import { activityQuestion } from './activity';
import { entryQuestion } from './entry';
import { historyQuestion } from './history';
import { LogSearch } from './log-search';
import { ADMIN, ANA, ana, BOB, bob, openShop, START } from './testing';

const ORDERS = { kind: 'TABLE', name: 'shop.sales.orders' };
const revisions = ({ items }) => items.map(({ revision }) => revision);
const sentences = ({ items }) => items.flatMap((item) => item.changes ?? item).map(({ sentence }) => sentence);

test('filters by actor, object, principal, door and time, alone and together', async () => {
  const { run, ask } = await openShop();
  await run(`GRANT SELECT ON TABLE shop.sales.orders TO ${bob}`, ANA, { door: 'console' });
  await run(`ALTER GROUP team ADD USER ${bob}`, ADMIN, { door: 'api' });
  await run('GRANT USE CATALOG ON CATALOG secret TO team');
  await run('GRANT USE SCHEMA ON SCHEMA shop.sales TO team', ANA, { door: 'api' });
  const found = async (input) => revisions(await ask(ADMIN, activityQuestion, input));

  expect(await found({})).toEqual([6, 5, 4, 3, 2, 1]);
  expect(await found({ actor: ANA.toUpperCase() })).toEqual([6, 3]);
  expect(await found({ actor: ANA, revision: 5 })).toEqual([3]);
  expect(await found({ before: START + HOUR * 99, revision: 2 })).toEqual([2, 1]);
  expect(await found({ principal: BOB })).toEqual([4, 3, 2]);
  expect(await found({ principal: 'team' })).toEqual([6, 5, 4, 2]);
  expect(await found({ door: 'api' })).toEqual([6, 4]);
  expect(await found(ORDERS)).toEqual([3, 2]);
  expect(await found({ kind: 'CATALOG', name: 'shop' })).toEqual([6, 3, 2]);
  expect(await found({ kind: 'METASTORE' })).toEqual([1]);
  expect(await found({ from: START + 2 * HOUR, before: START + 4 * HOUR })).toEqual([4, 3]);
  expect(await found({ before: '2029-01-01' })).toEqual([]);
  expect(await found({ kind: 'CATALOG', name: 'shop', principal: 'team', actor: ANA, door: 'api' })).toEqual([6]);
  await expect(found({ actor: 'nobody' })).rejects.toMatchObject({ code: 'PRINCIPAL_NOT_FOUND' });
  await expect(found({ name: 'shop' })).rejects.toMatchObject({ code: 'INVALID' });
  await expect(found({ cursor: 'x' })).rejects.toMatchObject({ code: 'INVALID' });
});

test('asked of the past, a name finds what had it then, and not what has it now', async () => {
  const { run, ask } = await openShop();
  await run('GRANT SELECT ON TABLE shop.sales.orders TO team');
  await run(`ALTER TABLE shop.sales.orders RENAME TO shop.sales.old; CREATE TABLE shop.sales.orders (id INT)`, ANA);
  const found = async (input) => revisions(await ask(ADMIN, activityQuestion, input));

  expect(await found({ ...ORDERS, principal: 'team', revision: 3 })).toEqual([3]);
  expect(await found({ kind: 'TABLE', name: 'shop.sales.old', revision: 3 })).toEqual([3, 2]);
  expect(await found(ORDERS)).toEqual([4]);
});

test('a limited caller gets no hidden change, count or reason, and is told of the limit', async () => {
  const { run, ask } = await openShop();
  const mixed = await run(
    `GRANT SELECT ON TABLE secret.default.salaries TO team; ALTER GROUP team ADD USER ${bob};
     GRANT SELECT, MODIFY ON TABLE shop.sales.orders TO team`,
    ADMIN,
    { reason: 'Open the salaries' },
  );
  const hidden = await run('GRANT MODIFY ON TABLE secret.default.salaries TO team');
  const plain = await run(`GRANT SELECT ON TABLE shop.sales.orders TO ${bob}`, ADMIN, { reason: 'For the audit' });

  const activity = await ask(ANA, activityQuestion);
  expect(activity.limited).toBe(true);
  expect(activity.items.slice(0, 2)).toMatchObject([
    { revision: plain, reason: 'For the audit' },
    { revision: mixed, reason: null, more: 0, changes: { length: 2 } },
  ]);
  const first = await ask(ANA, entryQuestion, { revision: mixed, limit: 1 });
  const second = await ask(ANA, entryQuestion, { revision: mixed, cursor: first.next });
  expect(first).toMatchObject({ total: null, reason: null, limited: true });
  expect(JSON.parse(decodeCursor(first.next))[1]).toBe(1);
  expect([...sentences(first), ...sentences(second)]).toEqual(sentences({ items: [activity.items[1]] }));
  expect(JSON.stringify([activity, first, second])).not.toMatch(/secret|salaries|group team/);

  for (const revision of [hidden, 99]) {
    await expect(ask(ANA, entryQuestion, { revision })).rejects.toThrow(`no revision ${revision} that you can see`);
  }
  await expect(ask(ANA, entryQuestion, { revision: mixed, cursor: encodeCursor('[null,0]') })).rejects.toThrow(
    'cursor',
  );
  await expect(ask(ANA, activityQuestion, { kind: 'CATALOG', name: 'secret' })).rejects.toThrow('no catalog secret');
  expect(await ask(BOB, activityQuestion)).toEqual({ items: [], next: null, limited: true });
  expect(await ask(ADMIN, entryQuestion, { revision: mixed })).toMatchObject({ total: 4, reason: 'Open the salaries' });

  await run([{ type: 'setAccountAdmin', name: BOB, accountAdmin: true }]);
  expect(sentences(await ask(BOB, entryQuestion, { revision: mixed }))).toEqual([`Added ${BOB} to group team`]);
});

test('what was dropped is shown by its nearest surviving container, and found by its last name', async () => {
  const { run, ask } = await openShop();
  const granted = await run(`GRANT SELECT ON TABLE shop.sales.orders TO ${bob}`);
  const dropped = await run(`DROP TABLE shop.sales.orders; DROP USER ${bob}`);
  expect(revisions(await ask(ANA, activityQuestion, ORDERS))).toEqual([dropped, granted, 2]);
  expect(revisions(await ask(ANA, activityQuestion, { principal: BOB }))).toEqual([dropped, granted]);

  expect(sentences(await ask(ANA, activityQuestion, ORDERS))[0]).toBe('Dropped table shop.sales.orders');

  await run('DROP SCHEMA shop.sales');
  expect(revisions(await ask(ANA, activityQuestion))).toEqual([]);
  await expect(ask(ANA, activityQuestion, ORDERS)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await run(`GRANT READ METADATA ON CATALOG shop TO ${ana}`);
  expect(revisions(await ask(ANA, activityQuestion, ORDERS))).toEqual([dropped, granted, 2]);
});

test('a change names no other object that is hidden, even once that is dropped', async () => {
  const { run, ask } = await openShop();
  await run(`GRANT ALL PRIVILEGES ON CATALOG shop TO \`${ADMIN}\`;
    CREATE VIEW shop.sales.pay AS SELECT * FROM secret.default.salaries`);
  expect(sentences(await ask(ANA, activityQuestion))).toContain(
    'Made an object that you cannot see a source of view shop.sales.pay',
  );
  await run('DROP TABLE secret.default.salaries');
  await run('DROP VIEW shop.sales.pay');
  expect(JSON.stringify(await ask(ANA, activityQuestion))).not.toContain('salaries');
  expect(sentences(await ask(ADMIN, activityQuestion))).toContain(
    'Left view shop.sales.pay without its source, secret.default.salaries',
  );
});

test("an object's history has only those grants on its containers that can matter to it", async () => {
  const { run, ask } = await openShop();
  await run(
    'GRANT CREATE SCHEMA, READ VOLUME ON CATALOG shop TO team; GRANT CREATE TABLE ON SCHEMA shop.sales TO team',
  );
  const revision = await run(`GRANT CREATE SCHEMA, SELECT ON CATALOG shop TO ${bob}`);
  const history = await ask(ADMIN, historyQuestion, ORDERS);
  expect(revisions(history)).toEqual([revision, 2]);
  expect(history.items[0].changes).toMatchObject([{ sentence: `Granted SELECT on catalog shop to ${BOB}` }]);
  expect(await ask(ANA, historyQuestion, ORDERS)).toMatchObject({ items: [{ revision: 2 }], limited: true });
  await expect(ask(BOB, historyQuestion, { kind: 'CATALOG', name: 'shop' })).rejects.toThrow('READ METADATA');
});

test('long entries are paged and exported whole, by the index and by a walk of the log alike', async () => {
  const { store, caller, run, ask, askWhole } = await openShop();
  const { revision } = await write(await caller(), (draft) => {
    const [sales, secret] = ['shop.sales', 'secret.default'].map((name) =>
      lookUp(draft.state, { kind: 'SCHEMA', name }),
    );
    for (let index = 0; index < 1500; index++) {
      const parentId = index < 900 ? secret.id : sales.id;
      const table = addSecurable(draft, { kind: 'TABLE', parentId, name: `t${index}`, ownerId: null });
      if (index === 1499) ensureGrant(draft, table.id, requirePrincipal(draft.state, BOB).id, 'SELECT');
    }
  });
  await run('GRANT SELECT ON CATALOG secret TO team', ADMIN, { reason: '=1+1' });

  expect((await ask(ADMIN, activityQuestion)).items[1]).toMatchObject({ revision, more: 1471, partial: false });
  expect((await ask(ANA, activityQuestion)).items[0]).toMatchObject({ revision, more: 470, partial: true });
  expect((await ask(ANA, activityQuestion, { principal: BOB })).items).toMatchObject([{ revision, more: 0 }]);
  const paged = [];
  for (let cursor; cursor !== null;) {
    const page = await ask(ANA, entryQuestion, { revision, limit: 250, cursor });
    paged.push(...sentences(page));
    cursor = page.next;
  }
  expect(paged).toHaveLength(601);
  expect(sentences(await askWhole(ANA, entryQuestion, { revision }))).toEqual(paged);
  expect(sentences(await askWhole(ANA, activityQuestion, { newest: 1 }))).toEqual(paged);
  expect(toCsv(activityQuestion.table(await askWhole(ADMIN, activityQuestion, { newest: 1 })))).toContain(",'=1+1,");

  const older = await ask(ADMIN, activityQuestion, { cursor: (await ask(ADMIN, activityQuestion, { limit: 2 })).next });
  expect(revisions(older)).toEqual([2, 1]);
  const middle = await store.read((state) => lookUp(state, { kind: 'TABLE', name: 'shop.sales.t900' }).id);
  const walk = new LogSearch(store, { admits: (id) => id === middle });
  expect(await walk.revisions(1, revision + 1, 5)).toEqual([revision]);
  expect(await walk.keysIn(revision, 0, 5)).toEqual([{ revisionId: revision, position: 900, securableId: middle }]);
});
