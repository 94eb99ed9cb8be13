// What the front door does to every request, on a server that believes itself to be behind a proxy with TLS.
import { once } from 'node:events';
import { createServer, request as rawRequest } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ADMIN, expect, Installation, PASSWORD, test, tokenOf } from './fixtures';
import { builtActions } from './fixtures/actions';

const SITE = 'https://grantline.example.com';
const METRICS_TOKEN = 'the-token-of-the-scraper';
let grantline: Installation;
let url: string;
let link: string;
let setCookie: string;
let bearer: Record<string, string>;

const cookie = () => ({ cookie: setCookie.split(';')[0] });

function action(name: string, input: unknown, headers = {}) {
  const { id, path } = builtActions().find((built) => built.name.endsWith(`#${name}`));
  const body = JSON.stringify([input, null]);
  return fetch(url + path, { method: 'POST', body, headers: { 'next-action': id, origin: SITE, ...headers } });
}

const post = (path: string, body: string) => fetch(url + path, { method: 'POST', body, headers: bearer });

test.beforeAll(async () => {
  // The server prints its public address alone, so its port is chosen here.
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  url = `http://127.0.0.1:${port}`;
  const behindProxy = { PORT: String(port), GRANTLINE_URL: SITE, GRANTLINE_PROXIES: '1' };
  const env = { ...behindProxy, GRANTLINE_ADMIN: ADMIN, GRANTLINE_METRICS_TOKEN: METRICS_TOKEN };
  grantline = await new Installation({ env }).start();
  link = (await grantline.run('recover', ADMIN)).split('\n').at(-1);
  expect((await fetch(link.replace(SITE, url))).status).toBe(200);
  setCookie = (await action('acceptInvitation', { token: tokenOf(link), password: PASSWORD })).headers.get(
    'set-cookie',
  );
  const [token] = /glt_\w+/.exec(await (await action('createToken', { label: 'Test' }, cookie())).text());
  bearer = { authorization: `Bearer ${token}` };
});

test.afterAll(() => grantline.dispose());

test('a link works once, and gives a cookie that only this host gets, only over TLS', async () => {
  expect(setCookie).toMatch(/^__Host-grantline\.session_token=/);
  expect(setCookie.toLowerCase().split('; ')).toEqual(
    expect.arrayContaining(['secure', 'httponly', 'samesite=lax', 'path=/']),
  );
  const again = await action('acceptInvitation', { token: tokenOf(link), password: PASSWORD });
  expect(await again.text()).toContain('has been used');
});

test('every reply has HSTS and a policy, and each script of a page has the nonce of that reply alone', async () => {
  const nonces = new Set<string>();
  for (const path of ['/sign-in', '/catalog', '/no-such-page']) {
    const reply = await fetch(url + path, { headers: path === '/catalog' ? cookie() : {} });
    const [, nonce] = /script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(reply.headers.get('content-security-policy'));
    const scripts = (await reply.text()).match(/<script[^>]*>/g);
    expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
    expect(reply.headers.get('strict-transport-security')).toBe('max-age=31536000');
    expect(reply.headers.get('cache-control')).toContain('no-store');
    nonces.add(nonce);
  }
  expect(nonces.size).toBe(3);
  const { headers } = await fetch(`${url}/api/v1/search?q=a`, { headers: bearer });
  expect(headers.get('content-security-policy')).toContain("default-src 'none'");
  expect(headers.get('access-control-allow-origin')).toBeNull();
});

test("another origin's page can change nothing with the session's cookie", async () => {
  const sql = { sql: 'CREATE CATALOG forged' };
  for (const from of [{ origin: 'https://wiki.example.com' }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }]) {
    const headers = { ...cookie(), ...from };
    const upload = await fetch(`${url}/api/console/import`, {
      method: 'POST',
      headers: { ...headers, 'x-requested-with': 'x' },
    });
    const replies = [await action('runSql', sql, headers), await action('signOut', {}, headers), upload];
    expect(replies.map(({ status }) => status)).toEqual([403, 403, 403]);
  }
  expect(await (await action('runSql', sql, cookie())).text()).toContain('"ok":true');
});

test('redirects stay on the site, and no request passes the front door by', async () => {
  const away = ['//elsewhere.invalid', '/\\elsewhere.invalid', 'https://elsewhere.invalid'];
  const paths = [
    ...away.map((next) => `/sign-in?next=${encodeURIComponent(next)}`),
    '//elsewhere.invalid/',
    '/catalog/',
  ];
  for (const path of paths) {
    const { headers } = await fetch(url + path, { headers: cookie(), redirect: 'manual' });
    expect(headers.get('location'), path).toMatch(/^\/(?![/\\])/);
  }
  const statusOf = async (options: object) =>
    (await once(rawRequest(url, options).end(), 'response'))[0].resume().statusCode;
  expect(await statusOf({ path: `${url}/healthz` })).toBe(400);
  expect(await statusOf({ path: '/healthz', headers: { connection: 'upgrade', upgrade: 'h2c' } })).toBe(200);
});

test('past a limit, the refusal names it', async () => {
  const deep = '['.repeat(65) + ']'.repeat(65);
  const filter = encodeURIComponent(`${'('.repeat(33)}userName eq "a"${')'.repeat(33)}`);
  const replies = {
    'limit of 64 levels': post('/api/v1/sql', deep),
    'limit of 1,000,000 values': post('/api/2.1/unity-catalog/catalogs', '['.repeat(2_000_000)),
    'limit of 100,000 entries': post(
      '/api/2.0/preview/scim/v2/Groups',
      JSON.stringify({ members: Array(100_001).fill(1) }),
    ),
    'at most 32 deep': fetch(`${url}/api/2.0/preview/scim/v2/Users?filter=${filter}`, { headers: bearer }),
    '200': post(
      '/api/v1/sql',
      JSON.stringify({ sql: `CREATE VIEW v AS SELECT ${'('.repeat(5000)}1${')'.repeat(5000)}` }),
    ),
    'deeper than the limit': action('runSql', JSON.parse(deep), cookie()),
    'limit of 32 MB': action('runSql', { sql: ' '.repeat(33 * 2 ** 20) }, cookie()),
    'at most 64 KB': action('signIn', { email: ADMIN, password: 'x'.repeat(70_000) }),
  };
  for (const [words, reply] of Object.entries(replies)) expect(await (await reply).text()).toContain(words);
});

test('metrics need their own token, and no caller can add a label', async () => {
  const scrape = (headers: Record<string, string>) => fetch(`${url}/metrics`, { headers });
  for (const headers of [{}, bearer, cookie()]) expect((await scrape(headers)).status).toBe(401);
  for (const path of ['/made-up', '/api/made-up', '/api/v1/requests/made-up']) await (await fetch(url + path)).text();
  const text = await (await scrape({ authorization: `Bearer ${METRICS_TOKEN}` })).text();
  expect(text).toContain('grantline_http_requests_total{method="GET",route="/api/v1/requests/[id]",status="401"} 1');
  expect(text).toContain('grantline_database_up 1');
  expect(text).not.toContain('made-up');
});

test('the log has a line for each request, under the id that its reply gave, and no secret', async () => {
  const headers = { ...bearer, 'x-forwarded-for': '192.0.2.1, 192.0.2.2' };
  const requestId = (await fetch(`${url}/api/v1/search?q=a`, { headers })).headers.get('x-request-id');
  await fetch(`${url}/sign-in/oidc/callback?code=the-providers-code`);
  await expect.poll(() => grantline.output).toContain('/sign-in/oidc/callback');
  const lines = grantline.output.split('\n').filter((line) => line.startsWith('{'));
  expect(lines.map((line) => JSON.parse(line)).find((line) => line.requestId === requestId)).toMatchObject({
    level: 'info',
    path: '/api/v1/search',
    status: 200,
    address: '192.0.2.2',
    principalId: expect.any(Number),
  });
  const secrets = [tokenOf(link), PASSWORD, METRICS_TOKEN, 'the-providers-code', bearer.authorization.slice(11)];
  for (const secret of [...secrets, cookie().cookie.split('=')[1]]) expect(grantline.output).not.toContain(secret);
  expect(grantline.output).toMatch(/^[^{]*Data is kept in .*\nGrantline is ready at/);
});

test('calls past the rate are refused until the next second', async () => {
  const slow = await new Installation({ env: { GRANTLINE_ADMIN: ADMIN, GRANTLINE_RATE_LIMIT: '1' } }).start();
  try {
    const headers = await slow.bearer(ADMIN);
    const ask = () => fetch(`${slow.url}/api/v1/search?q=a`, { headers });
    const refused = (await Promise.all(Array.from({ length: 20 }, ask))).find(({ status }) => status === 429);
    expect(refused.headers.get('retry-after')).toBe('1');
    expect((await refused.json()).message).toContain('GRANTLINE_RATE_LIMIT');
    await expect.poll(async () => (await ask()).status).toBe(200);
  } finally {
    await slow.dispose();
  }
});
