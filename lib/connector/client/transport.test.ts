import { setTimeout } from 'node:timers/promises';
import { inspect } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { upstreamSettings, type UpstreamSettings } from '../settings';
import { faults, startProxy } from '../testing/proxy';
import { Transport } from './transport';

const TOKEN = 'dapi0123456789abcdef-test-only';
const OAUTH = {
  GRANTLINE_UPSTREAM_CLIENT_ID: 'robot',
  GRANTLINE_UPSTREAM_CLIENT_SECRET: 'dose-client-secret-test-only',
};

async function serving(env: object = { GRANTLINE_UPSTREAM_TOKEN: TOKEN }, more: Partial<UpstreamSettings> = {}) {
  const server = await startProxy(async () => Response.json({}));
  onTestFinished(() => server.close());
  const settings = upstreamSettings({ GRANTLINE_UPSTREAM_URL: server.url, ...env }) as UpstreamSettings;
  const transport = new Transport({ ...settings, retryMs: 1, ...more });
  return { ...server, call: (path = '/x', method?: 'PATCH') => transport.call(z.looseObject({}), { path, method }) };
}

test('requests run in parallel, within the bound', async () => {
  const { call, inject } = await serving(undefined, { parallel: 3 });
  const seen = { now: 0, most: 0 };
  const slow = async () => {
    seen.most = Math.max(seen.most, ++seen.now);
    await setTimeout(30);
    seen.now--;
    return Response.json({});
  };
  inject(/./, slow, Infinity);
  await Promise.all(Array.from({ length: 12 }, () => call()));
  expect(seen.most).toBe(3);
});

test('Retry-After is waited for, and one too far off ends the work', async () => {
  const { call, inject } = await serving();
  inject(/./, faults.status(503, { 'retry-after': '0.2' }));
  const start = Date.now();
  await call();
  expect(Date.now() - start).toBeGreaterThanOrEqual(200);
  inject(/./, faults.status(429, { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() }));
  await expect(call()).rejects.toThrow('not to be called for 60 minutes');
});

test('a read that timed out is sent again, and a write is not', async () => {
  const { call, inject, calls } = await serving(undefined, { timeoutMs: 300 });
  inject(/GET/, faults.timeout());
  inject(/PATCH/, faults.tooManyRequests());
  inject(/PATCH/, faults.lostReply());
  await call();
  await expect(call('/x', 'PATCH')).rejects.toMatchObject({ upstreamStatus: 0 });
  expect(calls.map(({ method }) => method)).toEqual(['GET', 'GET', 'PATCH', 'PATCH']);
});

test('an upstream that is down is given up on', async () => {
  const { call, inject } = await serving();
  inject(/./, faults.status(500), Infinity);
  const outcomes = await Promise.all(Array.from({ length: 50 }, () => call().catch((error) => error.message)));
  expect(outcomes.filter((message) => message.includes('50 calls to upstream failed in a row'))).toHaveLength(1);
});

test('client credentials buy one token for many calls, and another when it is refused or runs out', async () => {
  const { call, inject, calls } = await serving(OAUTH);
  const lifetimes = [3600, 0, 3600];
  inject(
    /POST \/oidc\/v1\/token/,
    () => Response.json({ access_token: `t${lifetimes.length}`, expires_in: lifetimes.shift() }),
    3,
  );
  await Promise.all([call(), call()]);
  inject(/GET/, faults.status(401));
  await call();
  await call();
  const basic = `Basic ${btoa(`robot:${OAUTH.GRANTLINE_UPSTREAM_CLIENT_SECRET}`)}`;
  expect(calls.map(({ authorization }) => authorization?.replace('Bearer ', ''))).toEqual([
    basic,
    't3',
    't3',
    't3',
    basic,
    't2',
    basic,
    't1',
  ]);
  expect(calls[0].body).toBe('grant_type=client_credentials&scope=all-apis');
});

test.each([undefined, OAUTH])('no redirect is followed', async (env) => {
  const [{ call, inject }, elsewhere] = [await serving(env), await serving()];
  inject(/./, faults.status(307, { location: `${elsewhere.url}/x` }));
  await expect(call()).rejects.toThrow('Redirects are not followed');
  expect(elsewhere.calls).toEqual([]);
});

test('a secret that upstream echoes, whole, cut short or encoded, is in no error and no reply', async () => {
  const { call, inject } = await serving();
  for (const echo of [TOKEN, TOKEN.slice(4, 16), btoa(`Bearer ${TOKEN}`)]) {
    inject(/./, () => Response.json({ error_code: 'BAD_REQUEST', message: `Bad header ${echo}` }, { status: 400 }));
    expect(inspect(await call().catch((error) => error))).not.toContain(echo.slice(0, 10));
  }
  inject(/./, () => Response.json({ error_code: 'NOT_FOUND', message: 'No such user' }, { status: 404 }));
  await expect(call()).rejects.toThrow('Upstream answered 404 to GET /x: NOT_FOUND: No such user');
  inject(/./, () => new Response(`{"comment": "use ${TOKEN}", "workspace_id": 9007199254740993}`));
  expect(await call()).toEqual({ comment: 'use [secret]', workspace_id: '9007199254740993' });
});

test.each([
  [{ GRANTLINE_UPSTREAM_URL: 'http://metastore.example.com' }, 'begin with https://'],
  [{ GRANTLINE_UPSTREAM_URL: `https://me:${TOKEN}@metastore.example.com` }, 'must be an address'],
  [{ GRANTLINE_UPSTREAM_URL: 'https://metastore.example.com/api/2.1' }, 'no path'],
  [{ GRANTLINE_UPSTREAM_URL: '' }, 'GRANTLINE_UPSTREAM_URL must be set'],
  [{ GRANTLINE_UPSTREAM_TOKEN: `${TOKEN}\nmore` }, 'only ASCII'],
  [OAUTH, 'not both'],
  [{ GRANTLINE_UPSTREAM_WRITE: 'yes' }, 'true or false'],
])('bad settings are refused without being quoted (%#)', (env, advice) => {
  const read = () =>
    upstreamSettings({
      GRANTLINE_UPSTREAM_URL: 'https://metastore.example.com',
      GRANTLINE_UPSTREAM_TOKEN: TOKEN,
      ...env,
    });
  expect(read).toThrow(advice);
  expect(read).not.toThrow(TOKEN);
});
