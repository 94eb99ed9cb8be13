// Calls every page, action, route and export as people who must not learn of two hidden estates, and searches each
// reply and its headers for their names. The admin then makes the same calls, to show that they reach their handlers.
import { request as newClient } from '@playwright/test';
import { routeNamer } from '../lib/server/route-names';
import { ADMIN, expect, Installation, test } from './fixtures';
import { BUILD, buildManifest, builtActions } from './fixtures/actions';
import { callsAt, sessionCalls, type Call } from './sweep/calls';
import { Visitor, type Reply } from './sweep/visitor';
import { apiOf, ASKER, BROWSER, finishPlanting, LEAVER, plant, RIVAL, RIVALS_TEXTS, type Target } from './sweep/world';

const grantline = new Installation({ env: { GRANTLINE_ADMIN: ADMIN, GRANTLINE_WEBHOOKS_ALLOW_PRIVATE: 'true' } });
const people: Record<string, Visitor> = {};
let targets: Awaited<ReturnType<typeof finishPlanting>>;
let aimedAt: (target: Target) => Call[];
let head: () => Promise<number>;

async function visitor(email: string, server = grantline) {
  const client = await newClient.newContext();
  await server.signIn(client, email);
  const { value } = await server.action(client, 'createToken', { label: 'Sweep' });
  const [{ name, value: session }] = (await client.storageState()).cookies;
  const credentials = { cookie: `${name}=${session}`, authorization: `Bearer ${value.token}` };
  return new Visitor(server.url, credentials, email === RIVAL ? RIVALS_TEXTS : []);
}

test.beforeAll(async () => {
  await grantline.start();
  people[ADMIN] = await visitor(ADMIN);
  const api = apiOf(grantline, people[ADMIN].credentials);
  const revision = await plant(api);
  await Promise.all([BROWSER, RIVAL, LEAVER, ASKER].map(async (email) => (people[email] = await visitor(email))));
  const client = await newClient.newContext({ extraHTTPHeaders: people[ADMIN].credentials });
  const made = async (action: string, input: object) => (await grantline.action(client, action, input)).value.id;
  targets = await finishPlanting(api, revision, people[ASKER].credentials, {
    tokenId: await made('createToken', { label: 'xxkeptlabel' }),
    webhookId: await made('registerWebhook', { name: 'hook', format: 'slack', url: `${grantline.url}/api/xxkepthook` }),
    webhookUrl: `${grantline.url}/api/hook`,
  });
  const { paths } = await api('openapi.json');
  aimedAt = (target) => callsAt(target, paths);
  head = async () => (await api('sql', { sql: '' })).revision;
});

test.afterAll(() => grantline.dispose());

/** These refuse the admin too, and for the reason that they exist to give. Other tests take them further. */
const REFUSING = [
  /^(POST|DELETE) .*\/metastores?(\/:id)?$/,
  /^GET \/(api\/nothing|metrics|sign-in\/oidc)/,
  /#(signIn|signInAsPersona|setUp|acceptInvitation|testWebhook)$/,
  // The sweep reads before it sets an alias, and has fixed the finding by the time that it would restore it.
  /^GET .*aliases|^POST .*restore$/,
];

const OF_A_MIRROR = /drift|outbox|sync|handOver|mirror/i;

const reads = (calls: Call[]) => calls.filter(({ method }) => method === 'GET');
const writes = (calls: Call[]) => calls.filter(({ method }) => method !== 'GET');
const handlersOf = (replies: Reply[]) => [...new Set(replies.map(({ call }) => call.handler))];

function expectNothingLearnt({ learnt }: Visitor, replies: Reply[]) {
  expect.soft([...new Set(learnt.map(({ from }) => from))]).toEqual([]);
  expect
    .soft(handlersOf(replies.filter(({ status, outcome }) => status === 500 || outcome === 'INTERNAL')))
    .toEqual([]);
}

function expectAllReached(replies: Reply[]) {
  const isReached = ({ outcome }: Reply) => /^ok$|CONFLICT|ALREADY_EXISTS|NOT_EMPTY|IN_USE|INVALID_STATE/.test(outcome);
  const reached = handlersOf(replies.filter(isReached));
  const missed = replies.filter(
    ({ call: { handler } }) => !reached.includes(handler) && !REFUSING.some((each) => each.test(handler)),
  );
  expect.soft(Object.fromEntries(missed.map(({ call, body }) => [call.handler, body.slice(-200)]))).toEqual({});
}

/** A reply without what the caller typed, and without the ids and times that differ between any two calls. */
function gist({ call, status, body }: Reply, { prefix, findingKey }: Target) {
  const text = call.handler.startsWith('page') ? '' : body.replaceAll(prefix, '…').replaceAll(findingKey, '…');
  return `${call.handler} ${status} ${text.replace(/[0-9a-f-]{36}|\b\d{13}\b|\d{4}-[\d-]+T[\d:.]+Z/g, '…')}`;
}

test('the sweep has a call for every page, route and action of the build', () => {
  const calls = [...aimedAt(targets.hidden), ...sessionCalls()];
  const routeOf = routeNamer(BUILD);
  const called = new Set(calls.map(({ path }) => routeOf(path.split('?')[0])));
  const built: string[] = Object.values(buildManifest('app-path-routes-manifest.json'));
  expect(built.filter((route) => !route.startsWith('/_') && !called.has(route))).toEqual([]);
  const actions = new Set(calls.map(({ handler }) => handler).filter((handler) => handler.startsWith('action')));
  expect([...actions].sort()).toEqual(
    builtActions()
      .map(({ name }) => `action ${name}`)
      .sort(),
  );
});

for (const [who, email] of [['a stranger'], ['a deactivated admin', LEAVER]]) {
  test(`${who} learns no hidden name, and changes nothing`, async () => {
    const outsider = people[email] ?? new Visitor(grantline.url);
    const before = await head();
    // They are turned away before any input is read, so one call of each handler is enough.
    const calls = new Map(aimedAt(targets.hidden).map((call) => [call.handler + call.headers?.rsc, call]));
    const replies = await outsider.make([...calls.values(), ...sessionCalls()]);
    expectNothingLearnt(outsider, replies);
    const answered = replies.filter(({ call, outcome }) => outcome === 'ok' && !call.handler.startsWith('page'));
    expect(handlersOf(answered)).toEqual([
      'GET /healthz',
      'GET /.well-known/databricks-config',
      'action app/actions/auth.ts#signOut',
    ]);
    expect(await head()).toBe(before);
  });
}

test('drift and waiting changes in a mirror name nothing hidden either', async () => {
  test.slow();
  const upstream = {
    GRANTLINE_UPSTREAM_URL: grantline.url,
    GRANTLINE_UPSTREAM_TOKEN: await grantline.run('token', ADMIN),
  };
  const mirror = new Installation({ env: { GRANTLINE_ADMIN: ADMIN, ...upstream } });
  const grants = (privilege: string) => ({
    sql: ['xxhush', 'xxkept', 'shop', 'mine']
      .map((p) => `GRANT ${privilege} ON ${p}cat.${p}schema.${p}table TO spare;`)
      .join(''),
  });
  try {
    await mirror.run('sync');
    await apiOf(grantline, people[ADMIN].credentials)('sql', grants('MODIFY'));
    await mirror.run('sync');
    await mirror.start();
    const [admin, ...users] = await Promise.all([ADMIN, BROWSER, RIVAL].map((email) => visitor(email, mirror)));
    const api = apiOf(mirror, admin.credentials);
    await api('sql', grants('APPLY TAG'));
    const [{ id: driftId }] = (await api('drift')).items.filter((each) => JSON.stringify(each).includes('xxkept'));
    const [{ change: changeId }] = (await api('outbox')).items;
    const callsFor = (target: Target) =>
      aimedAt({ ...target, driftId, changeId }).filter(
        ({ handler }) => OF_A_MIRROR.test(handler) || /query (activity|session|check|permissions)/.test(handler),
      );
    for (const user of users)
      expectNothingLearnt(user, await user.make([targets.browsed, targets.owned].flatMap(callsFor)));
    expectAllReached(await admin.make(callsFor(targets.hidden)));
    expect(admin.learnt.map(({ name }) => name)).toContain('xxkepttable');
  } finally {
    await mirror.dispose();
  }
});

for (const [who, email, known] of [
  ['a user who can only browse', BROWSER, 'browsed'],
  ["another catalog's owner", RIVAL, 'owned'],
] as const) {
  test(`${who} learns no hidden name, cannot tell hidden from absent, and changes nothing of others`, async () => {
    test.slow();
    const user = people[email];
    const { hidden, absent, misspelt } = targets;
    const before = await head();
    const isAimed = ({ path }: Call) => path.includes(misspelt.prefix) && !path.includes('format');
    const replies = await user.make([...reads(aimedAt(targets[known])), ...reads(aimedAt(misspelt)).filter(isAimed)]);
    for (const some of [reads, writes]) {
      const [onHidden, onAbsent] = [await user.make(some(aimedAt(hidden))), await user.make(some(aimedAt(absent)))];
      // What one of these lists, the other has just added to.
      const compared = (all: Reply[], target: Target) =>
        all.filter(({ call }) => !/Token/.test(call.handler)).map((reply) => gist(reply, target));
      const same = new Set(compared(onAbsent, absent));
      expect.soft(compared(onHidden, hidden).filter((each) => !same.has(each))).toEqual([]);
      replies.push(...onHidden, ...onAbsent);
    }
    if (known === 'owned') expect(await head()).toBe(before);
    replies.push(...(await user.make([...writes(aimedAt(targets[known])), ...sessionCalls()])));
    if (known === 'browsed') expect(await head()).toBe(before);
    expectNothingLearnt(user, replies);
  });
}

test('the admin reaches every handler with the same calls, and sees what the others must not', async () => {
  const admin = people[ADMIN];
  const calls = [...aimedAt(targets.hidden), ...sessionCalls()].filter(({ handler }) => !OF_A_MIRROR.test(handler));
  expectAllReached(await admin.make(calls));
  const kept = 'cat schema table column comment tag host share location reason remark label orphan dropped overothers';
  expect(admin.learnt.map(({ name }) => name)).toEqual(
    expect.arrayContaining(kept.split(' ').map((name) => `xxkept${name}`)),
  );
});
