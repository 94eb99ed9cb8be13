import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, ORDERS, START } from '@/lib/access/testing';
import { read } from '@/lib/gate/gate';
import { ANALYSTS, factsOf, HOUR, syncedAfter } from '../mirror/testing';
import { pushAll } from '../push/pusher';
import { faults, stubSettings } from '../testing';
import { acceptDrift, closeReverted, revertDrift } from './decide';
import { countOpenDrift, type Drifts } from './list';

const ON = `ON TABLE ${ORDERS.name}`;
const sentencesIn = ({ items }: Drifts) =>
  items.map(({ changes }) => changes.map(({ sentence }) => sentence).join('. '));

test('a change of access upstream is dated between two syncs, and shown with its impact to those who may see it', async () => {
  const { up, mirror } = await syncedAfter(
    `${ANALYSTS} ALTER TABLE ${ORDERS.name} OWNER TO \`${ANA}\`; CREATE CATALOG hr`,
  );
  await up.run(`GRANT SELECT, MODIFY ${ON} TO \`${BOB}\`; GRANT BROWSE ON CATALOG hr TO analysts;
    ALTER GROUP analysts DROP USER \`${ANA}\`; CREATE TABLE shop.sales.plain (id INT); COMMENT ${ON} IS 'No drift'`);
  const { drift, revision } = await mirror.sync();
  expect(drift).toBe(3);
  expect(await mirror.store.db.revision.findUnique({ where: { id: revision ?? 0 } })).toMatchObject({
    door: 'sync',
    actorId: null,
    reason: 'Changed upstream between 2030-01-01 01:00 UTC and 2030-01-01 02:00 UTC',
  });

  const own = await mirror.ask(ANA, 'drift', {});
  expect(own).toMatchObject({ total: 1, limited: true, items: [{ since: START + HOUR, until: START + 2 * HOUR }] });
  expect(sentencesIn(own)[0]).toMatch(/^Granted (SELECT|MODIFY) on table shop.sales.orders to bob.*\. Granted/);
  const { id } = own.items[0];
  expect(await mirror.ask(ANA, 'driftImpact', { id })).toMatchObject({ gaining: [{ name: BOB }], principalsLosing: 0 });
  const counts = [ADMIN, ANA, BOB].map(async (name) => read(await mirror.caller(name), countOpenDrift));
  expect(await Promise.all(counts)).toEqual([3, 1, 0]);
  await expect(mirror.ask(BOB, 'driftImpact', { id })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(acceptDrift(await mirror.caller(BOB), { ids: [id] })).rejects.toMatchObject({ code: 'NOT_FOUND' });

  expect(sentencesIn(await mirror.ask(ADMIN, 'drift', { filter: 'HR' }))).toEqual([expect.stringContaining('BROWSE')]);
  expect(await mirror.ask(ANA, 'drift', { filter: 'hr' })).toMatchObject({ total: 0, items: [] });

  const first = await mirror.ask(ADMIN, 'drift', { limit: 2 });
  const [left] = (await mirror.ask(ADMIN, 'drift', { limit: 2, cursor: first.next })).items;
  expect(left).toMatchObject({ refusalToAccept: null, refusalToRevert: expect.stringContaining('Undo this upstream') });
  await expect(acceptDrift(await mirror.caller(ANA), { ids: [id, left.id] })).rejects.toThrow();
  await acceptDrift(await mirror.caller(ANA), { ids: [id] });
  await expect(acceptDrift(await mirror.caller(), { ids: [id] })).rejects.toMatchObject({ code: 'CONFLICT' });
  expect(await mirror.ask(ADMIN, 'drift', { status: 'accepted' })).toMatchObject({
    items: [{ id, decision: { by: ANA } }],
  });
});

test('someone who only reads metadata sees drift and cannot decide it', async () => {
  const { up, mirror } = await syncedAfter(`${ANALYSTS} GRANT READ METADATA ON CATALOG shop TO \`${BOB}\``);
  await up.run(`GRANT MODIFY ${ON} TO analysts`);
  await mirror.sync();
  const [{ id }] = (await mirror.ask(BOB, 'drift', {})).items;
  const bob = await mirror.caller(BOB);
  await expect(acceptDrift(bob, { ids: [id] })).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  await expect(revertDrift(bob, { id })).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
});

test.each([false, true])(
  'a revert stays open until upstream has it, and is no drift itself (writing: %s)',
  async (write) => {
    const { up, mirror } = await syncedAfter(`${ANALYSTS} GRANT SELECT ${ON} TO \`${BOB}\``);
    stubSettings(up.env, write);
    const before = await factsOf(up.store);
    await up.run(
      `GRANT ALL PRIVILEGES ${ON} TO \`${BOB}\`; REVOKE SELECT ${ON} FROM analysts; ALTER TABLE ${ORDERS.name} OWNER TO analysts`,
    );
    await mirror.sync();
    const scripts: string[] = [];
    for (const { id } of (await mirror.ask(ADMIN, 'drift', {})).items) {
      const { impact } = await revertDrift(await mirror.caller(), { id, dryRun: true });
      scripts.push((await revertDrift(await mirror.caller(), { id, digest: impact?.digest })).waiting?.sql ?? '');
    }
    await closeReverted(mirror.store);
    expect((await mirror.ask(ADMIN, 'drift', {})).items.map(({ status }) => status)).toEqual(
      Array(3).fill('reverting'),
    );

    if (write) await pushAll(mirror.store, { ...mirror.settings, write });
    else await up.run(scripts.join('\n'));
    expect(await mirror.sync({}, { write })).toMatchObject({ drift: 0 });
    await closeReverted(mirror.store);
    expect([await factsOf(up.store), await factsOf(mirror.store)]).toEqual([before, before]);
    expect(await mirror.ask(ADMIN, 'drift', { status: 'reverted' })).toMatchObject({ total: 3 });
  },
);

test('drift under a gap is dated from the last good reading, and drift that was undone says so', async () => {
  const { up, mirror } = await syncedAfter(ANALYSTS);
  await up.run(`GRANT MODIFY ${ON} TO analysts`);
  up.inject(/\/permissions\/table/, faults.status(500), 3);
  expect([await mirror.sync(), await mirror.sync()]).toMatchObject([{ drift: 0 }, { drift: 1 }]);
  await up.run(`REVOKE MODIFY ${ON} FROM analysts`);
  await mirror.sync();
  const { items } = await mirror.ask(ADMIN, 'drift', {});
  expect(items).toMatchObject([
    { since: START + 3 * HOUR, inForce: true },
    { since: START + HOUR, until: START + 3 * HOUR, inForce: false },
  ]);
  await expect(revertDrift(await mirror.caller(), { id: items[1].id })).rejects.toMatchObject({ code: 'CONFLICT' });
});

test("an answer that differs from upstream's effective permissions is shown", async () => {
  const { up, mirror, first } = await syncedAfter(ANALYSTS);
  expect(first.disagreements).toEqual([]);
  const assignments = [{ principal: 'unseen', privileges: [{ privilege: 'MODIFY', inherited_from_type: 'SCHEMA' }] }];
  up.inject(/effective-permissions\/table/, () => Response.json({ privilege_assignments: assignments }), Infinity);
  await mirror.sync();
  const { disagreements } = await mirror.ask(ADMIN, 'drift', {});
  expect(disagreements).toContainEqual(expect.objectContaining({ object: ORDERS, onlyUpstream: ['MODIFY'] }));
  expect((await mirror.ask(BOB, 'drift', {})).disagreements).toEqual([]);
});
