import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, DAY, ORDERS, START } from '@/lib/access/testing';
import { runCommand } from '@/lib/commands/run';
import { read, write } from '@/lib/gate/gate';
import { LEASE_MS } from '@/lib/notifications/outbox';
import { createRequest } from '@/lib/requests/ask';
import { decideRequest } from '@/lib/requests/decide';
import { getRequest } from '@/lib/requests/list';
import { sweep } from '@/lib/requests/sweep';
import { UpstreamClient } from '../client/client';
import { mirrorOf } from '../mirror/testing';
import { faults } from '../testing';
import { mirrorAfter } from '../testing/mirror';
import { openSourceServer } from '../testing/open-source';
import { actOnOutbox } from './act';
import { claimNext } from './claims';
import { push as pushClaim } from './push';
import { pushAll } from './pusher';

const ON = `ON TABLE ${ORDERS.name}`;
const GRANT = `GRANT SELECT ${ON} TO \`${ANA}\`;`;
const HOUR = DAY / 24;
const WRITES = /^PATCH /;
const NOTHING = { up: [], mirror: [] };
const TIMED = { up: ['ana SELECT'], mirror: ['ana SELECT*'] };

test('only the difference from what upstream holds now is sent, once, through 429s and across servers', async () => {
  const { up, store, reopen, settings, sql, held, sent, outbox } = await mirrorAfter('', true);
  await sql(`GRANT SELECT, MODIFY ${ON} TO \`${ANA}\`; ALTER TABLE ${ORDERS.name} OWNER TO \`${ANA}\``, BOB);
  await up.run(`GRANT MODIFY ${ON} TO \`${ANA}\``);
  up.inject(/^GET .*permissions/, faults.tooManyRequests(), 3);
  up.inject(/^GET .*permissions/, faults.emptyPage());
  await Promise.all([store, await reopen(), await reopen()].map((each) => pushAll(each, settings)));
  expect(sent()).toEqual([{ changes: [{ principal: ANA, add: ['SELECT'], remove: [] }] }, { owner: ANA }]);
  expect(await held()).toEqual({ up: ['ana MODIFY', 'ana SELECT'], mirror: ['ana MODIFY', 'ana SELECT'] });
  expect(await outbox()).toEqual([]);
  const log = await store.db.revision.findMany({ where: { id: { gt: 2 } }, orderBy: { id: 'asc' } });
  expect(log.map(({ door, actorName }) => actorName ?? door)).toEqual(['sync', BOB, BOB]);
});

test('whoever has lost the right upstream since the last sync is refused, and nothing is sent', async () => {
  const script = `CREATE GROUP stewards; ALTER GROUP stewards ADD USER \`${ANA}\`; GRANT MANAGE ${ON} TO stewards;`;
  const { up, sql, push, sent, outbox, caller, told, held } = await mirrorAfter(script, true);
  const { waiting } = await sql(GRANT, BOB);
  await sql(`GRANT MODIFY ${ON} TO \`${ANA}\``, ANA);
  await up.run(`ALTER TABLE ${ORDERS.name} OWNER TO \`${ADMIN}\`; ALTER GROUP stewards DROP USER \`${ANA}\``);
  await push();
  expect(await outbox()).toMatchObject(
    [ANA, BOB].map((name) => ({ status: 'failed', retryAt: null, note: expect.stringContaining(`${name} may not`) })),
  );
  expect([sent(), await told(BOB)]).toEqual([[], ['outbox.failed']]);

  await up.run(`ALTER TABLE ${ORDERS.name} OWNER TO \`${BOB}\``);
  expect(await actOnOutbox(await caller(BOB), 'retry', { change: waiting.id })).toEqual({ parts: 1 });
  await push();
  expect((await held()).up).toEqual(['ana SELECT', 'stewards MANAGE']);
});

test('each grant of a request is authorized as the one who approved it', async () => {
  const script = `CREATE USER \`cat@example.com\`; REVOKE USE CATALOG ON CATALOG shop FROM \`account users\`;
    GRANT USE CATALOG ON CATALOG shop TO \`${BOB}\`; ALTER CATALOG shop OWNER TO \`cat@example.com\`;`;
  const { caller, push, told, store } = await mirrorAfter(script, true);
  const { id } = await createRequest(await caller(ANA), { ...ORDERS, privileges: ['SELECT'], reason: 'A report' });
  expect(await decideRequest(await caller(BOB), 'approve', { id })).toMatchObject({ status: 'pending' });
  expect(await decideRequest(await caller('cat@example.com'), 'approve', { id })).toMatchObject({
    waiting: { parts: 2 },
  });
  const deciders = (await store.db.intentPart.findMany({ orderBy: { id: 'asc' } })).map(({ deciderIds }) => deciderIds);
  expect(deciders).toEqual([
    `[${(await caller('cat@example.com')).principalId}]`,
    `[${(await caller(BOB)).principalId}]`,
  ]);
  await push();
  expect(await read(await caller(ANA), (reader) => getRequest(reader, { id }))).toMatchObject({ status: 'approved' });
  expect(await told(ANA)).toEqual(['request.handed_over', 'request.approved']);
});

test('a part that upstream refuses fails alone, and one that times out keeps its place in line', async () => {
  const { up, store, settings, clock, sql, push, outbox, held, sent } = await mirrorAfter('CREATE GROUP team;', true);
  await sql(`${GRANT} GRANT SELECT ${ON} TO team`);
  await up.run('DROP GROUP team');
  await push();
  expect(await outbox({ status: 'all' })).toMatchObject([
    { principal: 'team', status: 'failed', note: expect.stringContaining('404') },
    { principal: ANA, status: 'done' },
  ]);

  await sql(`GRANT MODIFY ${ON} TO \`${ANA}\``, BOB);
  await sql(`ALTER TABLE ${ORDERS.name} OWNER TO \`${ANA}\``, BOB);
  up.inject(WRITES, faults.timeout());
  await pushAll(store, { ...settings, timeoutMs: 1000 });
  expect(await outbox({ status: 'waiting' })).toMatchObject([
    { action: 'transfer', note: null },
    { action: 'grant', note: expect.stringContaining('no reply'), retryAt: expect.any(Number) },
  ]);
  clock.now += HOUR;
  // This time the write is carried out, and only its reply is lost.
  up.inject(WRITES, faults.lostReply());
  await push();
  expect([await outbox({ status: 'waiting' }), (await held()).mirror]).toEqual([[], ['ana MODIFY', 'ana SELECT']]);
  expect(sent().at(-1)).toEqual({ owner: ANA });
});

test('a write that upstream accepts and does not show is never recorded', async () => {
  const { up, clock, sql, push, outbox, held } = await mirrorAfter('', true);
  await sql(GRANT);
  up.inject(WRITES, () => Response.json({}), Infinity);
  for (let tries = 0; tries < 4; tries++, clock.now += HOUR) await push();
  expect(await outbox()).toMatchObject([
    { status: 'failed', retryAt: null, note: expect.stringContaining('does not show') },
  ]);
  expect(await held()).toEqual(NOTHING);
});

test.for(['push', 'sync'] as const)(
  'after a crash between sending and recording, a %s records it with its end',
  async (next) => {
    const mirror = await mirrorAfter('', true);
    const { up, store, reopen, settings, clock, approved, held, sent, told } = mirror;
    await approved(START + DAY);
    // The server gets as far as upstream's carrying the write out, and never runs again.
    const crashed = await reopen();
    const client = await UpstreamClient.connect(settings);
    const changeGrants = client.changeGrants.bind(client);
    await new Promise(async (stop) => {
      client.changeGrants = (...args) =>
        changeGrants(...args)
          .then(stop)
          .then(() => new Promise(() => {}));
      void pushClaim(crashed, async () => client, await claimNext(crashed));
    });
    await mirror.push();
    expect(await held()).toEqual({ up: ['ana SELECT'], mirror: [] });

    clock.now += LEASE_MS;
    await mirror[next]();
    expect([await held(), sent().length]).toEqual([TIMED, 1]);
    expect(await told(ANA)).toEqual(['request.handed_over', 'request.approved']);

    clock.now += DAY;
    await sweep(store);
    up.inject(WRITES, faults.status(403), 5);
    for (let tries = 0; tries < 5; tries++, clock.now += HOUR) await mirror.push();
    expect([await held(), await told(ADMIN)]).toEqual([TIMED, ['request.created', 'outbox.failed']]);
    await mirror.push();
    expect(await held()).toEqual(NOTHING);
  },
);

test.for(['push', 'sync'] as const)(
  'an expiry leaves a grant that upstream had already, which a %s saw first',
  async (first) => {
    const mirror = await mirrorAfter('', true);
    const { up, store, clock, approved, push, held, sent, outbox } = mirror;
    await up.run(GRANT);
    await approved(START + DAY);
    await mirror[first]();
    await push();
    expect((await held()).mirror).toEqual(['ana SELECT', 'ana SELECT*']);
    clock.now += DAY;
    await sweep(store);
    await push();
    expect([await held(), sent(), await outbox()]).toEqual([{ up: ['ana SELECT'], mirror: ['ana SELECT'] }, [], []]);
  },
);

test('an extension outlasts the first end, and a grant whose end passes in the outbox is never sent', async () => {
  const { store, clock, approved, push, held, sent, caller } = await mirrorAfter('', true);
  await approved(START + DAY);
  await push();
  expect(await approved(START + 3 * DAY)).toMatchObject({ status: 'waiting' });
  for (const expected of [TIMED, NOTHING]) {
    clock.now += 2 * DAY;
    await sweep(store);
    await push();
    expect(await held()).toEqual(expected);
  }
  const { id } = await approved(clock.now + HOUR);
  clock.now += DAY;
  await push();
  expect([await held(), sent().length]).toEqual([NOTHING, 2]);
  expect(await read(await caller(ANA), (reader) => getRequest(reader, { id }))).toMatchObject({ status: 'cancelled' });
});

test('ALL PRIVILEGES expires without its neighbours, even those that the mirror had not seen', async () => {
  const { up, store, clock, caller, push, held, sent } = await mirrorAfter(GRANT, true);
  const command = {
    type: 'grant' as const,
    object: ORDERS,
    grantee: ANA,
    privileges: ['ALL PRIVILEGES'],
    until: START + DAY,
  };
  await write(await caller(), (draft) => runCommand(draft, command));
  await push();
  await up.run(`GRANT MODIFY ${ON} TO \`${ANA}\``);
  clock.now += DAY;
  await sweep(store);
  await push();
  expect(sent().at(-1)).toEqual({
    changes: [{ principal: ANA, remove: ['ALL_PRIVILEGES'], add: ['MODIFY', 'SELECT'] }],
  });
  expect(await held()).toEqual({ up: ['ana MODIFY', 'ana SELECT'], mirror: ['ana MODIFY', 'ana SELECT'] });
});

test('access for a while does not bring back a standing grant that was being revoked', async () => {
  const { sql, caller, push, held, sent } = await mirrorAfter(GRANT, true);
  await sql(`REVOKE SELECT ${ON} FROM \`${ANA}\``);
  const command = { type: 'grant' as const, object: ORDERS, grantee: ANA, privileges: ['SELECT'], until: START + DAY };
  await write(await caller(), (draft) => runCommand(draft, command));
  await push();
  expect([await held(), sent()]).toEqual([TIMED, []]);
});

test('a revoke is not taken for done because the token may no longer see the grant', async () => {
  const { up, sql, push, held, sent, outbox } = await mirrorAfter(`${GRANT} CREATE USER \`eve@example.com\`;`, true);
  await sql(`REVOKE SELECT ${ON} FROM \`${ANA}\``);
  up.tokenHolder.name = 'eve@example.com';
  await push();
  expect(await outbox()).toMatchObject([{ status: 'failed', note: expect.stringContaining('may not read all') }]);
  expect([await held(), sent()]).toEqual([{ up: ['ana SELECT'], mirror: ['ana SELECT'] }, []]);
});

test('a revoke reaches a grant that the mirror has not seen yet', async () => {
  const { up, sql, push, held } = await mirrorAfter('', true);
  await up.run(GRANT);
  await sql(`REVOKE SELECT ${ON} FROM \`${ANA}\``);
  await push();
  expect(await held()).toEqual(NOTHING);
});

test("a timed grant that never landed does not claim another hand's, and one that landed out of sight keeps its end", async () => {
  const mirror = await mirrorAfter('CREATE USER `eve@example.com`;', true);
  const { up, clock, approved, push, sync, held, caller } = mirror;
  const { waiting } = await approved(START + DAY);
  up.inject(WRITES, faults.status(500), 4);
  for (let tries = 0; tries < 4; tries++, clock.now += HOUR) await push();
  await sync();
  await up.run(GRANT);
  await sync();
  expect((await held()).mirror).toEqual(['ana SELECT']);

  await up.run(`REVOKE SELECT ${ON} FROM \`${ANA}\``);
  await actOnOutbox(await caller(), 'retry', { change: waiting.id });
  up.inject(WRITES, (pass) => pass().then(() => ((up.tokenHolder.name = 'eve@example.com'), 'drop' as const)));
  for (let tries = 0; tries < 2; tries++, clock.now += HOUR) await push();
  up.tokenHolder.name = ADMIN;
  await sync();
  expect(await held()).toEqual(TIMED);
});

test('a timed grant keeps its end when its grantee is renamed during a sync, and a token that is no admin ends it', async () => {
  const { up, store, clock, approved, push, sync, held } = await mirrorAfter('', true);
  // Databricks gives one user or group only to a workspace admin.
  up.inject(/\/(Users|Groups)\/\d/, faults.status(403), Infinity);
  await approved(START + DAY);
  await push();
  up.inject(/\/catalogs\?/, (pass) => up.run({ type: 'renameUser', name: ANA, to: 'ann@example.com' }).then(pass));
  await sync();
  await sync();
  expect((await held()).mirror).toEqual(['ann SELECT*']);
  clock.now += DAY;
  await sweep(store);
  await push();
  expect(await held()).toEqual(NOTHING);
});

test('the open-source server is sent its own spelling, and a transfer that it cannot make fails', async () => {
  const { env, lists, grants } = await openSourceServer();
  Object.assign(lists.catalogs[0], { owner: BOB });
  const { store, settings, sync, run } = await mirrorOf(env);
  await sync();
  await run(
    `GRANT CREATE SCHEMA ON CATALOG shop TO \`${ANA}\`; REVOKE USE CATALOG ON CATALOG shop FROM \`${ANA}\`;
    ALTER CATALOG shop OWNER TO \`${ANA}\``,
    BOB,
  );
  await pushAll(store, { ...settings, write: true });
  expect(grants['catalog/shop']).toEqual({ [ANA]: ['CREATE SCHEMA'] });
  expect(await store.db.intentPart.findMany({ orderBy: { id: 'asc' } })).toMatchObject([
    { status: 'done' },
    { status: 'done' },
    { status: 'failed', note: expect.stringContaining('cannot change the owner') },
  ]);
});
