import { expect, test, vi } from 'vitest';
import { ADMIN, ANA, BOB, DAY, ORDERS, START } from '@/lib/access/testing';
import { invite, inviteeOf } from '@/lib/auth/invitations';
import { recoverAdmin } from '@/lib/auth/recovery';
import { tokenIn } from '@/lib/auth/testing';
import { createToken } from '@/lib/auth/tokens';
import { permissionsQuestion } from '@/lib/catalog/permissions';
import { runCommand } from '@/lib/commands/run';
import { fixFinding } from '@/lib/findings/act';
import { findingsQuestion } from '@/lib/findings/list';
import { read, write } from '@/lib/gate/gate';
import { offboard } from '@/lib/offboarding/offboard';
import { creatableIn, refusalsOn } from '@/lib/overview/controls';
import { decideRequest } from '@/lib/requests/decide';
import { getRequest } from '@/lib/requests/list';
import { sweep } from '@/lib/requests/sweep';
import { dispatch } from '@/lib/rest/dispatch';
import { revert } from '@/lib/revert/revert';
import { applyRevokes } from '@/lib/reviews/apply';
import { closeReview, decideItems } from '@/lib/reviews/decide';
import { startReview } from '@/lib/reviews/start';
import { getReview } from '@/lib/reviews/summary';
import { serveScim } from '@/lib/scim/serve';
import { replyInLines } from '@/lib/sql/reply-lines';
import { UC } from '@/lib/wire/names';
import { faults } from '../testing';
import { mirrorAfter } from '../testing/mirror';
import { actOnOutbox } from './act';
import { outboxInput, outboxQuestion } from './list';

const ON = `ON TABLE ${ORDERS.name}`;
const GRANT = `GRANT SELECT ${ON} TO \`${ANA}\`;`;
const REVOKE = `REVOKE SELECT ${ON} FROM \`${ANA}\`;`;
const QUOTED = 'ON TABLE `shop`.`sales`.`orders`';
const MIRRORED = { code: 'NOT_APPLICABLE', message: expect.stringContaining('mirrors a connected metastore') };

test('a change yields SQL, waits, and completes in the name of its author when a sync sees it', async () => {
  const { up, store, sql, sync, push, outbox, held, sent, caller } = await mirrorAfter('', false);
  const reply = await sql(`${GRANT} ALTER TABLE ${ORDERS.name} OWNER TO \`${ADMIN}\``, BOB);
  const statements = `GRANT SELECT ${QUOTED} TO \`${ANA}\`;\nALTER ${QUOTED.slice(3)} OWNER TO \`${ADMIN}\`;`;
  expect(reply).toMatchObject({ changes: 0, waiting: { parts: 2, sql: statements } });
  expect(replyInLines(reply)[0]).toContain('Not in force yet');

  await push();
  await sync();
  expect([await held(), sent()]).toEqual([{ up: [], mirror: [] }, []]);
  expect((await outbox({}, BOB)).map(({ status }) => status)).toEqual(['waiting', 'waiting']);
  expect(await outbox({}, ANA)).toEqual([]);
  const page = async (cursor?: string) =>
    read(await caller(), (reader) => outboxQuestion.run(reader, outboxInput.parse({ limit: 1, cursor })));
  expect(await page((await page()).next)).toMatchObject({ items: [{ action: 'grant' }], next: null });
  await expect(actOnOutbox(await caller(ANA), 'cancel', { change: reply.waiting.id })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });

  await up.run(statements);
  await sync();
  expect(await held()).toEqual({ up: ['ana SELECT'], mirror: ['ana SELECT'] });
  const [{ revision }] = await outbox({ status: 'done' });
  expect(await store.db.revision.findMany({ where: { id: { gte: revision } } })).toMatchObject([
    { actorName: BOB, door: 'cli', changeCount: 2 },
  ]);

  expect(await revert(await caller(), { revision })).toMatchObject({ changes: 0, waiting: { parts: 2 } });
  expect((await held()).mirror).toEqual(['ana SELECT']);
});

test('no door edits anything else, not even in a preview, and what is local is saved at once', async () => {
  const { store, sql, caller, outbox, held } = await mirrorAfter('CREATE GROUP team;', false);
  const admin = await caller();
  const edits = [
    'CREATE CATALOG more',
    `DROP TABLE ${ORDERS.name}`,
    `COMMENT ON TABLE ${ORDERS.name} IS 'x'`,
    `ALTER GROUP team ADD USER \`${ANA}\``,
    'CREATE USER `new@example.com`',
    'DROP GROUP team',
  ];
  for (const edit of edits) {
    for (const dryRun of [true, false])
      await expect(sql(`${GRANT} ${edit}`, ADMIN, dryRun)).rejects.toMatchObject(MIRRORED);
  }
  await expect(invite(admin, 'new@example.com')).rejects.toMatchObject(MIRRORED);
  const post = new Request('http://localhost/api/2.0/preview/scim/v2/Groups', {
    method: 'POST',
    body: '{"displayName":"x"}',
  });
  const refused = await serveScim(post, async () => admin, 'http://localhost');
  expect([refused.status, await refused.text()]).toEqual([400, MIRRORED.message]);
  expect(await sql(GRANT, ADMIN, true)).toMatchObject({ changes: 1, impact: { principalsGaining: 1 } });
  expect(await outbox({ status: 'all' })).toEqual([]);
  await read(admin, (reader) => {
    expect(refusalsOn(reader.viewer, reader.viewer.find(ORDERS)).alter).toEqual(MIRRORED.message);
    expect(creatableIn(reader, { kind: 'CATALOG', name: 'shop' }).kinds[0].refusal).toEqual(MIRRORED.message);
  });

  expect(await invite(admin, ANA)).toMatchObject({ email: ANA });
  const policy = { maxDays: 7, twoApprovers: false, emails: [], webhooks: [] };
  const mixed = await write(admin, async (draft) => {
    await runCommand(draft, { type: 'setPolicy', object: ORDERS, policy });
    await runCommand(draft, { type: 'setAccountAdmin', name: ANA, accountAdmin: true });
    await runCommand(draft, { type: 'grant', object: ORDERS, grantee: ANA, privileges: ['SELECT'] });
  });
  expect([mixed.changes.map(({ type }) => type), mixed.waiting.parts]).toEqual([['detail', 'principal'], 1]);
  expect([
    (await held()).mirror,
    await store.db.grant.count({ where: { granteeId: (await caller(ANA)).principalId } }),
  ]).toEqual([[], 0]);
  // Upstream knows nothing of her new role.
  await expect(sql(`GRANT CREATE CATALOG ON METASTORE TO \`${ANA}\``, ANA)).rejects.toMatchObject({
    code: 'PERMISSION_DENIED',
  });
});

test("Databricks' API answers with an error until a change is in force, and the later of two changes wins", async () => {
  const { sql, sync, up, caller, outbox, handOver, held, setWriting, push } = await mirrorAfter(
    `GRANT MODIFY ${ON} TO \`${ANA}\`;`,
    false,
  );
  const patch = async (path: string, body: object) => {
    const request = new Request(`http://localhost${UC}/${path}`, { method: 'PATCH', body: JSON.stringify(body) });
    const response = await dispatch(request, () => caller());
    return [response.status, await response.json()];
  };
  expect(
    await patch(`permissions/table/${ORDERS.name}`, {
      changes: [{ principal: ANA, add: ['SELECT'], remove: ['MODIFY'] }],
    }),
  ).toMatchObject([409, { error_code: 'WAITING_FOR_UPSTREAM', waiting: { parts: 2 } }]);
  expect(await patch(`tables/${ORDERS.name}`, { owner: ANA })).toMatchObject([409, { waiting: { parts: 1 } }]);

  // None of these changes the mirror, and each goes against a part that waits.
  await sql(`${REVOKE} GRANT MODIFY ${ON} TO \`${ANA}\`; ALTER TABLE ${ORDERS.name} OWNER TO \`${BOB}\``);
  expect(await outbox({ status: 'cancelled' })).toHaveLength(3);
  expect(await handOver()).toBe('');
  // The first SQL had been handed over already.
  await up.run(GRANT);
  await sync();
  expect(await handOver()).toBe(`REVOKE SELECT ${QUOTED} FROM \`${ANA}\`;`);
  await up.run(await handOver());
  await sync();
  expect([await outbox(), await held()]).toEqual([[], { up: ['ana MODIFY'], mirror: ['ana MODIFY'] }]);

  // As Databricks' command line sets a list.
  const setTo = (add: string[]) =>
    patch(`permissions/table/${ORDERS.name}`, { changes: [{ principal: ANA, remove: ['ALL_PRIVILEGES'], add }] });
  setWriting(true);
  for (const [privilege, fault, reply] of [
    ['SELECT', 0, [200, { privilege_assignments: [{ principal: ANA, privileges: ['SELECT'] }] }]],
    ['MODIFY', 1, [409, { error_code: 'WAITING_FOR_UPSTREAM' }]],
  ] as const) {
    up.inject(/^PATCH /, faults.status(403), fault);
    const replied = setTo([privilege]);
    await vi.waitFor(async () => expect(await outbox()).toHaveLength(2), 20_000);
    await push();
    expect(await replied).toMatchObject(reply);
  }
});

test('an approval waits, is announced when it lands, and is overdue until upstream drops it', async () => {
  const { up, store, clock, sync, approved, caller, told, held, handOver, outbox } = await mirrorAfter('', false);
  const { id, status, waiting } = await approved(START + DAY);
  const statusNow = async () => (await read(await caller(ANA), (reader) => getRequest(reader, { id }))).status;
  expect([status, await told(ANA)]).toEqual(['waiting', ['request.handed_over']]);
  await expect(approved(START + DAY)).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  await up.run(waiting.sql);
  await sync();
  expect([await statusNow(), (await told(ANA)).at(-1)]).toEqual(['approved', 'request.approved']);
  expect(await held()).toEqual({ up: ['ana SELECT'], mirror: ['ana SELECT*'] });

  clock.now += 2 * DAY;
  await sweep(store);
  await sweep(store);
  await sync();
  const [expiry, ...others] = await outbox();
  expect([expiry.refusals.cancel, others]).toEqual([expect.stringContaining('cannot be cancelled'), []]);
  const { items } = await read(await caller(), async (reader) => permissionsQuestion.run(reader, ORDERS));
  expect(items.find(({ name }) => name === ANA).grants).toMatchObject([{ privilege: 'SELECT', overdue: true }]);
  expect(await told(ANA)).not.toContain('request.ended');

  await up.run(await handOver());
  await sync();
  clock.now += DAY;
  await sweep(store);
  expect([await held(), (await told(ANA)).at(-1)]).toEqual([{ up: [], mirror: [] }, 'request.ended']);
  expect(await store.db.revision.findFirst({ orderBy: { id: 'desc' } })).toMatchObject({
    door: 'expiry',
    requestId: id,
  });

  const again = await approved();
  expect(await decideRequest(await caller(ANA), 'cancel', { id: again.id })).toMatchObject({ status: 'cancelled' });
  expect(await outbox()).toEqual([]);
});

test('a review waits for its revokes, which give back what ALL PRIVILEGES would take', async () => {
  const script = `GRANT ALL PRIVILEGES ${ON} TO \`${ANA}\`; ${GRANT} GRANT MANAGE ${ON} TO \`${ANA}\`;`;
  const { up, store, sync, caller, held } = await mirrorAfter(script, false);
  const admin = await caller();
  const { id } = await startReview(admin, { kind: 'SCHEMA', name: 'shop.sales', due: START + DAY });
  const all = await store.db.reviewItem.findFirst({ where: { privilege: 'ALL PRIVILEGES' } });
  await decideItems(admin, { id, grantIds: [all.grantId], decision: 'revoke' });
  const { changes, waiting } = await applyRevokes(admin, { id });
  const counts = async () => (await read(admin, (reader) => getReview(reader, { id }))).counts;
  expect([changes, waiting.sql]).toEqual([
    0,
    `REVOKE ALL PRIVILEGES ${QUOTED} FROM \`${ANA}\`;\nGRANT SELECT ${QUOTED} TO \`${ANA}\`;`,
  ]);
  expect(await counts()).toMatchObject({ waiting: 1, revoked: 0 });
  await expect(closeReview(admin, { id })).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect(actOnOutbox(await caller(ANA), 'cancel', { change: waiting.id })).rejects.toMatchObject({
    code: 'PERMISSION_DENIED',
  });

  await up.run(waiting.sql);
  await sync();
  expect(await counts()).toMatchObject({ waiting: 0, revoked: 1, gone: 0 });
  expect((await held()).mirror).toEqual(['ana MANAGE', 'ana SELECT']);
});

test('a revoke of ALL PRIVILEGES gives back what upstream holds now, and is withheld while that is unknown', async () => {
  const { up, store, caller, handOver, sql, held } = await mirrorAfter(
    `GRANT ALL PRIVILEGES ${ON} TO \`${ANA}\`; ${GRANT}`,
    false,
  );
  const { id: grantId } = await store.db.grant.findFirst({ where: { privilege: 'ALL PRIVILEGES' } });
  await write(await caller(), (draft) => runCommand(draft, { type: 'removeGrant', object: ORDERS, grantId }));
  await up.run(`${REVOKE} GRANT MODIFY ${ON} TO \`${ANA}\`;`);
  const revokeAll = `REVOKE ALL PRIVILEGES ${QUOTED} FROM \`${ANA}\`;`;
  expect(await handOver()).toBe(`${revokeAll}\nGRANT MODIFY ${QUOTED} TO \`${ANA}\`;`);

  await sql(`GRANT BROWSE ON CATALOG shop TO \`${ANA}\``);
  up.inject(/permissions\/table/, faults.status(403));
  expect((await handOver()).split('\n')).toEqual([
    `GRANT BROWSE ON CATALOG \`shop\` TO \`${ANA}\`;`,
    expect.stringMatching(/^-- .* could not be read/),
    `-- ${revokeAll}`,
    `-- GRANT SELECT ${QUOTED} TO \`${ANA}\`;`,
  ]);

  // As a statement it is meant to take everything, seen or not.
  await sql(revokeAll);
  await up.run(await handOver());
  expect((await held()).up).toEqual([]);
});

test('the store itself saves nothing on a mirror that upstream has not said', async () => {
  const { store, held, caller } = await mirrorAfter('', false);
  const { principalId } = await caller();
  const saving = (command) => store.write({ principalId, door: 'sync' }, (draft) => runCommand(draft, command));
  await expect(saving({ type: 'grant', object: ORDERS, grantee: ANA, privileges: ['SELECT'] })).rejects.toMatchObject(
    MIRRORED,
  );
  await expect(saving({ type: 'setActive', name: ANA, active: false })).rejects.toMatchObject(MIRRORED);
  expect((await held()).mirror).toEqual([]);
  expect((await saving({ type: 'setAccountAdmin', name: ANA, accountAdmin: true })).changes).toHaveLength(1);
  expect((await recoverAdmin(store, 'ops@example.com')).steps).toContain('created');
});

test('an account admin cannot become someone with more rights upstream, by an invitation or by a token', async () => {
  const { up, store, sql, sync, caller } = await mirrorAfter('CREATE SERVICE PRINCIPAL etl;', true);
  await sql(`ALTER USER \`${ANA}\` SET ACCOUNT ADMIN`);
  const [admin, ana] = await Promise.all(
    [ADMIN, ANA].map(async (name) => ({ ...(await caller(name)), door: 'console' })),
  );
  const denied = { code: 'PERMISSION_DENIED', message: expect.stringContaining('metastore admin') };
  const token = { principal: 'etl', label: '', days: 1 };
  await expect(invite(ana, BOB)).rejects.toMatchObject(denied);
  await expect(createToken(ana, token)).rejects.toMatchObject(denied);
  await createToken(ana, { ...token, principal: ANA });
  await createToken(admin, token);

  const link = await invite(admin, BOB);
  expect(await inviteeOf(store, tokenIn(link))).toMatchObject({ name: BOB });
  await up.run(`ALTER METASTORE OWNER TO \`${BOB}\``);
  await sync();
  expect(await inviteeOf(store, tokenIn(link))).toBeNull();
  expect(await inviteeOf(store, tokenIn(await invite(await caller(), BOB)))).toMatchObject({ name: BOB });
});

test('offboarding hands over grants and owners, stops what was on its way, and says what is left to upstream', async () => {
  const script = `CREATE GROUP team; ALTER GROUP team ADD USER \`${ANA}\`; GRANT MODIFY ${ON} TO \`${ANA}\`;`;
  const { store, approved, caller, outbox } = await mirrorAfter(script, false);
  const { id } = await approved();
  expect(await offboard(await caller(), { principal: ANA })).toMatchObject({
    changes: 0,
    groupsLeft: 0,
    leftToUpstream: { groups: 1, deactivate: true },
    waiting: { sql: `REVOKE MODIFY ${QUOTED} FROM \`${ANA}\`;` },
  });
  await sweep(store);
  expect((await outbox()).map(({ action }) => action)).toEqual(['revoke']);
  expect(await read(await caller(), (reader) => getRequest(reader, { id }))).toMatchObject({
    status: 'cancelled',
    note: expect.stringContaining('offboarded'),
  });
});

test('a grant that upstream made since the last sync is not handed over, and outlasts the approved end', async () => {
  const { up, store, clock, approved, sync, handOver, held, outbox } = await mirrorAfter('', false);
  await up.run(GRANT);
  expect(await approved(START + DAY)).toMatchObject({ status: 'waiting', waiting: { sql: '' } });
  await sync();
  clock.now += DAY;
  await sweep(store);
  expect([(await held()).mirror, await handOver()]).toEqual([['ana SELECT', 'ana SELECT*'], '']);
  await sync();
  expect([(await held()).mirror, await outbox()]).toEqual([['ana SELECT'], []]);
});

test('timed access that is withdrawn after its SQL was run still ends, and SQL for access that has ended is not given', async () => {
  const { up, store, clock, approved, sync, handOver, held, caller } = await mirrorAfter('', false);
  const { id, waiting } = await approved(START + DAY);
  await up.run(waiting.sql);
  expect(await decideRequest(await caller(ANA), 'cancel', { id })).toMatchObject({ status: 'cancelled' });
  await sync();
  await sweep(store);
  expect([(await held()).mirror, await handOver()]).toEqual([
    ['ana SELECT*'],
    `REVOKE SELECT ${QUOTED} FROM \`${ANA}\`;`,
  ]);
  await up.run(await handOver());
  await sync();

  await approved(START + DAY);
  clock.now += DAY;
  expect(await handOver()).toBe('');
});

test("a finding's fix waits too, and the finding stays until it lands", async () => {
  const { caller } = await mirrorAfter(`${GRANT} GRANT SELECT ON CATALOG shop TO \`${ANA}\`;`, false);
  const admin = await caller();
  const input = findingsQuestion.input.parse({ type: 'redundant-grant' });
  const findings = async () => (await read(admin, (reader) => findingsQuestion.run(reader, input))).items;
  const [{ key, fixes }] = await findings();
  expect(await fixFinding(admin, { key, fix: fixes[0].id })).toMatchObject({
    changes: 0,
    waiting: { sql: `REVOKE SELECT ${QUOTED} FROM \`${ANA}\`;` },
  });
  expect(await findings()).toMatchObject([{ key }]);
});
