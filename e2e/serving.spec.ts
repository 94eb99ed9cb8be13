import { ADMIN, expect, Installation, test } from './fixtures';

test('health needs no token, and replies carry the security headers', async ({ empty, request }) => {
  for (const path of ['/healthz', '/sign-in']) {
    const response = await request.get(empty.url + path);
    expect(response.status()).toBe(200);
    expect(response.headers()).toMatchObject({ 'x-frame-options': 'DENY', 'referrer-policy': 'same-origin' });
  }
});

test('the API answers mistakes in JSON', async ({ grantline, request }) => {
  const headers = await grantline.bearer(ADMIN);
  async function answerTo(path: string, data?: Buffer) {
    const response = await request.fetch(grantline.url + path, { headers, data, method: data ? 'POST' : 'GET' });
    const { error_code, message } = await response.json();
    return `${response.status()} ${error_code} ${message}`;
  }
  expect(await answerTo('/api/v1/nothing')).toBe('404 NOT_FOUND There is no call /api/v1/nothing.');
  expect(await answerTo('/api/v1/check?kind=CATALOG&name=main')).toMatch(/^400 INVALID .*privilege/);
  expect(await answerTo('/api/v1/check?name=a&name=b')).toBe("400 INVALID The parameter 'name' is given twice.");
  expect(await answerTo('/api/v1/requests', Buffer.from('{'))).toMatch(/^400 INVALID The body is not JSON/);
});

test('a server action takes a body of 20 MB', async ({ grantline, request }) => {
  await grantline.signIn(request, ADMIN);
  const { error } = await grantline.action(request, 'createToken', { label: 'a line\n'.repeat(3_000_000) });
  expect(error).toMatchObject({ code: 'INVALID', message: expect.stringContaining('label') });
});

test('a stranger is sent to sign in, and the way back is kept', async ({ grantline, page }) => {
  await page.goto(`${grantline.url}/catalog/main?tab=history`);
  await expect(page).toHaveURL(`${grantline.url}/sign-in?next=%2Fcatalog%2Fmain%3Ftab%3Dhistory`);
});

test('the command line says what is wrong and exits with 2', async ({ empty }) => {
  const failure = (text: string) => ({ exitCode: 2, stdout: '', stderr: expect.stringContaining(text) });
  expect(await empty.cli('token', ADMIN)).toEqual(failure('Set GRANTLINE_ADMIN'));
  expect(await empty.cli('token')).toEqual(failure("missing required argument 'principal'"));
  expect(await empty.cli('tokn')).toEqual(failure('Did you mean token?'));
  expect(await empty.cli('serve')).toEqual(failure('is in use'));
  expect(await empty.run('token', '--help')).toContain('--json');
});

test('any command sets up a new installation from GRANTLINE_ADMIN', async () => {
  const installation = new Installation({ env: { GRANTLINE_ADMIN: ADMIN } });
  const result = await installation.cli('token', ADMIN).finally(() => installation.dispose());
  expect(result).toEqual({ exitCode: 0, stdout: expect.stringMatching(/^glt_\w{64}\n$/), stderr: '' });
});
