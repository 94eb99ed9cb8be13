import { ADMIN, expect, test } from './fixtures';

const CONTRACTOR = 'contractor@example.com';
const DAILY_SALES = { kind: 'TABLE', name: 'retail.gold.daily_sales' };
const READ = 'SELECT ON TABLE retail.gold.daily_sales';
const READERS = ['analyst@example.com', 'engineer@example.com', 'intern@example.com'];

test.beforeEach(({ grantline }) => grantline.run('import', 'examples/show-grants.csv', 'examples/members.csv'));

test('the command line answers with one name a line, and exits 0 for yes, 1 for no and 2 for an error', async ({
  grantline,
}) => {
  expect((await grantline.run('who-can', READ)).split('\n')).toEqual(READERS);
  expect(await grantline.run('reach', 'intern@example.com', 'SELECT')).toBe(DAILY_SALES.name);
  expect(await grantline.run('check', 'intern@example.com', READ)).toContain('is in interns, which is in analysts');

  expect(await grantline.run('import', 'examples/notebook.sql', '--dry-run')).toContain(`Gaining access: 1 (${ADMIN})`);

  const no = await grantline.cli('check', CONTRACTOR, READ, '--json');
  expect(no.exitCode).toBe(1);
  expect(JSON.parse(no.stdout).reasons).toMatchObject([
    { code: 'MISSING', privilege: 'USE CATALOG', name: 'retail' },
    { code: 'MISSING', privilege: 'USE SCHEMA', name: 'retail.gold' },
  ]);
  expect(await grantline.run('fix', CONTRACTOR, READ)).toContain('Or join group analysts');
  expect(
    await grantline.run(
      'difference',
      '--from-revision',
      '1',
      '--on',
      'TABLE retail.gold.daily_sales',
      '--principal',
      READERS[0],
      '--csv',
    ),
  ).toBe(`principal,change,privilege,kind,name\n${READERS[0]},gains,SELECT,TABLE,${DAILY_SALES.name}`);
  expect(await grantline.cli('who-can', READ, '--revision', '1')).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining('no record'),
  });
});

test('the API pages its lists, keeps others’ access from a narrow caller, and takes a request to a grant', async ({
  grantline,
  request,
}) => {
  const [admin, contractor] = [await grantline.bearer(ADMIN), await grantline.bearer(CONTRACTOR)];
  const get = (headers: Record<string, string>, path: string, params = {}) =>
    request.get(`${grantline.url}/api/v1/${path}`, { headers, params });
  const post = (headers: Record<string, string>, path: string, data?: object) =>
    request.post(`${grantline.url}/api/v1/${path}`, { headers, data });
  const question = { privilege: 'SELECT', ...DAILY_SALES };

  const first = await (await get(admin, 'who-can', { ...question, limit: 2 })).json();
  const second = await (await get(admin, 'who-can', { ...question, limit: 2, cursor: first.next })).json();
  expect([first.total, second.next, [...first.items, ...second.items].map(({ name }) => name)]).toEqual([
    3,
    null,
    READERS,
  ]);
  expect(await (await get(admin, 'who-can', { ...question, limit: 1, format: 'csv' })).text()).toContain(
    READERS.map((name) => `${name},USER\n`).join(''),
  );
  expect(await (await get(contractor, 'search', { q: 'daily' })).json()).toMatchObject({
    total: 1,
    items: [DAILY_SALES],
  });

  const others = await get(contractor, 'reach', { principal: READERS[0], privilege: 'SELECT', format: 'csv' });
  expect([others.headers()['grantline-limited'], (await others.text()).trim()]).toEqual(['true', 'kind,name']);

  for (const [params, status, error_code] of [
    [{ ...question, principal: READERS[0] }, 403, 'PERMISSION_DENIED'],
    [{ ...question, name: 'retail.gold.nothing' }, 404, 'NOT_FOUND'],
    [{ ...question, privilege: 'EXECUTE' }, 400, 'NOT_APPLICABLE'],
    [{ ...question, at: 'yesterday' }, 400, 'INVALID'],
  ] as const) {
    const reply = await get(contractor, 'check', params);
    expect([reply.status(), await reply.json()]).toMatchObject([status, { error_code }]);
  }

  const asked = await (
    await post(contractor, 'requests', { ...DAILY_SALES, privileges: ['SELECT'], reason: 'The audit' })
  ).json();
  expect(asked.status).toBe('pending');
  expect((await post(contractor, `requests/${asked.id}/approve`)).status()).toBe(403);
  expect(await (await post(admin, `requests/${asked.id}/approve`)).json()).toMatchObject({
    id: asked.id,
    status: 'approved',
  });
  expect((await post(admin, `requests/${asked.id}/deny`)).status()).toBe(409);
  expect((await (await get(contractor, 'check', question)).json()).allowed).toBe(true);
  expect((await (await get(contractor, 'check', { ...question, revision: 2 })).json()).allowed).toBe(false);
  expect((await (await get(admin, 'reach', { principal: CONTRACTOR, privilege: 'SELECT' })).json()).items).toEqual([
    DAILY_SALES,
  ]);
});
