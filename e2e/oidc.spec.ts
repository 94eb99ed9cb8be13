import { join } from 'node:path';
import type { Page } from '@playwright/test';
import Database from 'better-sqlite3';
import { ADMIN, expect, Installation, PASSWORD, test as base } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { CLIENT_SECRET, LocalProvider } from './fixtures/identity-provider';

const ANN = 'ann@example.com';
const REFUSED = { ok: false, error: { code: 'PERMISSION_DENIED' } };

const test = base.extend<{ provider: LocalProvider; install: (env: Record<string, string>) => Promise<Installation> }>({
  async provider({}, use) {
    const provider = new LocalProvider();
    await use(provider);
    provider.close();
  },
  async install({ provider }, use) {
    const settings = await provider.listen();
    const made: Installation[] = [];
    await use(async (env) => made[made.push(new Installation({ env: { ...settings, ...env } })) - 1]);
    await Promise.all(made.map((installation) => installation.dispose()));
  },
});

const singleSignOn = (page: Page) => page.getByRole('link', { name: 'Continue with single sign-on' });
const alertOf = (page: Page) => page.getByRole('main').getByRole('alert');

/** As a browser that neither Grantline nor the provider knows. */
async function openAsStranger(page: Page, url: string) {
  // An open console that loses its session goes to the sign-in page by itself.
  await page.goto('about:blank');
  await page.context().clearCookies();
  await page.goto(url);
}

async function logIn(page: Page, from: string, subject: string) {
  await openAsStranger(page, from);
  if (!from.includes('/oidc')) await singleSignOn(page).click();
  await page.getByLabel('Subject').fill(subject);
  await page.getByRole('button', { name: 'Log in' }).click();
}

function oidcEvents({ folder }: Installation) {
  const db = new Database(join(folder, 'data/grantline.db'), { readonly: true });
  const events = db.prepare("SELECT kind || ': ' || detail FROM SecurityEvent WHERE detail LIKE 'OIDC%' ORDER BY id");
  const lines = events.pluck().all();
  db.close();
  return lines;
}

test('signs in a known, active user with a verified e-mail, and nobody else', async ({ install, provider, page }) => {
  const grantline = await (await install({ GRANTLINE_ADMIN: ADMIN })).start();
  const { url } = grantline;
  const start = `${url}/sign-in/oidc`;
  await grantline.run(
    'sql',
    '-e',
    `CREATE USER \`${ANN}\`; CREATE USER \`bo@example.com\`; ALTER USER \`bo@example.com\` DEACTIVATE`,
  );
  provider.accounts
    .set('ann', { email: 'Ann@Example.com', email_verified: true })
    .set('unverified', { email: ANN, email_verified: false })
    .set('in-words', { email: ANN, email_verified: 'false' })
    .set('stranger', { email: 'stranger@example.com', email_verified: true })
    .set('bo', { email: 'bo@example.com', email_verified: true })
    .set('other-ann', { email: ANN, email_verified: true });

  await page.goto(start);
  await expect(alertOf(page)).toContainText('cannot be reached');
  await expect(page.getByLabel('Password')).toBeVisible();
  await expectAccessible(page);
  provider.open(url);

  await singleSignOn(page).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(alertOf(page)).toContainText('did not sign you in');

  for (const [subject, message] of [
    ['unverified', 'has not verified your e-mail'],
    ['in-words', 'has not verified your e-mail'],
    ['stranger', 'no user with your e-mail'],
    ['bo', 'is deactivated'],
  ]) {
    await logIn(page, start, subject);
    await expect(alertOf(page)).toContainText(message);
    expect((await page.context().cookies(url)).map(({ name }) => name)).toEqual([]);
  }

  const callback = page.waitForRequest(/oidc\/callback/);
  await logIn(page, `${url}/settings?tab=workspaces`, 'ann');
  await expect(page).toHaveURL(`${url}/settings?tab=workspaces`);
  expect(await (await page.request.get(`${url}/api/console/session?input={}`)).json()).toMatchObject({ name: ANN });
  expect(await page.context().cookies(url)).toMatchObject([{ name: 'grantline.session_token', httpOnly: true }]);

  await openAsStranger(page, (await callback).url());
  await expect(alertOf(page)).toContainText('another tab or browser');

  await logIn(page, start, 'other-ann');
  await expect(alertOf(page)).toContainText('linked to another account');
  await grantline.run('unlink', ANN);
  await logIn(page, `${start}?next=${provider.issuer}/elsewhere`, 'other-ann');
  await expect(page).toHaveURL(`${url}/`);

  expect(oidcEvents(grantline)).toEqual([
    expect.stringMatching(/^sign-in refused: OIDC unreachable: unexpected HTTP response status/),
    expect.stringMatching(/^sign-in refused: OIDC denied: .*access_denied/),
    `sign-in refused: OIDC unverified: ${ANN}, subject unverified`,
    `sign-in refused: OIDC unverified: ${ANN}, subject in-words`,
    'sign-in refused: OIDC unknown: stranger@example.com, subject stranger',
    'sign-in refused: OIDC deactivated: bo@example.com, subject bo',
    'signed in: OIDC',
    'sign-in refused: OIDC expired',
    `sign-in refused: OIDC taken: ${ANN}, subject other-ann`,
    'signed in: OIDC',
  ]);
  expect(provider.issued).toHaveLength(14);
  for (const secret of [CLIENT_SECRET, ...provider.issued]) expect(grantline.output).not.toContain(secret);
});

test('takes the word of a provider like Entra ID, and of a renamed user only once it is confirmed', async ({
  install,
  provider,
  page,
}) => {
  const grantline = await (
    await install({ GRANTLINE_ADMIN: ADMIN, GRANTLINE_OIDC_TRUSTED_DOMAINS: 'example.org' })
  ).start();
  const { url } = grantline;
  const headers = await grantline.bearer(ADMIN);
  const users = `${url}/api/2.0/preview/scim/v2/Users`;
  const { id } = await (await page.request.post(users, { headers, data: { userName: ANN } })).json();
  await page.request.put(`${users}/${id}`, { headers, data: { userName: 'ann@example.org' } });
  provider.accounts
    .set('silent', { email: ADMIN })
    .set('entra', { email: ADMIN, xms_edov: true })
    .set('ann', { email: 'ann@example.org' });
  provider.open(url, { emailInIdToken: true });

  for (const [subject, message] of [
    ['silent', 'does not say so'],
    ['ann', 'confirm-address'],
  ]) {
    await logIn(page, `${url}/sign-in/oidc`, subject);
    await expect(alertOf(page)).toContainText(message);
  }
  expect(await grantline.run('confirm-address', 'ann@example.org')).toBe(`Confirmed ann@example.org, made as ${ANN}.`);
  for (const subject of ['entra', 'ann']) {
    await logIn(page, `${url}/sign-in/oidc`, subject);
    await expect(page).toHaveURL(`${url}/`);
  }
});

test('with passwords off, the provider is the only way in', async ({ install, provider, page }) => {
  const off = { GRANTLINE_PASSWORDS: 'false' };
  await expect((await install(off)).start()).rejects.toThrow('set GRANTLINE_ADMIN');
  const grantline = await (await install({ ...off, GRANTLINE_ADMIN: ADMIN })).start();
  const { url } = grantline;
  expect(grantline.printedLink).toBeUndefined();
  provider.accounts.set('admin', { email: ADMIN, email_verified: true });
  const manner = { emailInIdToken: true, basicOnly: true };
  provider.open(url, { ...manner, secret: 'not the one that Grantline has' });

  await logIn(page, `${url}/invite?token=any`, 'admin');
  await expect(alertOf(page)).toContainText('could not be accepted');
  await expect(page.getByLabel('Password')).toHaveCount(0);
  expect(grantline.output).toContain('invalid_client');
  expect(grantline.output).not.toContain(CLIENT_SECRET);

  provider.open(url, manner);
  await logIn(page, `${url}/settings`, 'admin');
  await expect(page.getByRole('tab', { name: 'API tokens' })).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Password' })).toHaveCount(0);
  await page.goto(`${url}/principals/${ADMIN}`);
  await expect(page.getByRole('button', { name: 'More actions' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Invite' })).toHaveCount(0);

  for (const [name, input] of Object.entries({
    signIn: { email: ADMIN, password: PASSWORD },
    setUp: { token: 'any', email: ANN, password: PASSWORD },
    invite: { email: ANN },
    acceptInvitation: { token: 'any', password: PASSWORD },
    changePassword: { currentPassword: PASSWORD, newPassword: PASSWORD },
  })) {
    expect(await grantline.action(page, name, input), name).toMatchObject(REFUSED);
  }
  expect(await grantline.cli('invite', ADMIN)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('switched off'),
  });
});
