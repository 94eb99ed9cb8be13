import type { Page } from '@playwright/test';
import { ADMIN, expect, PASSWORD, test, tokenOf } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { choose, dialogOf, fill, pick, press, rowsOf, submit } from './fixtures/forms';

const ANA = 'ana@example.com';
const READERS = `
  CREATE GROUP readers; CREATE TABLE orders (id INT);
  GRANT USE SCHEMA ON SCHEMA default TO readers; GRANT SELECT ON orders TO readers;`;

async function secretOf(page: Page, label: string) {
  const secret = await dialogOf(page).getByRole('group', { name: label }).innerText();
  await submit(page, 'Done');
  return secret;
}

test('a user is created, invited, put in nested groups, deactivated and dropped', async ({
  grantline,
  page,
  request,
}) => {
  await grantline.run('sql', '-e', READERS);
  await grantline.signIn(page, ADMIN);
  const reach = () => grantline.run('reach', ANA, 'SELECT');

  await page.goto(`${grantline.url}/principals`);
  await choose(page, 'Create', 'User');
  await fill(page, { 'E-mail': 'Ana@Example.com' });
  await submit(page, 'Create');
  await submit(page, 'Create link');
  await expectAccessible(page);
  const token = tokenOf(await secretOf(page, 'invitation link'));
  expect((await grantline.action(request, 'acceptInvitation', { token, password: PASSWORD })).ok).toBe(true);

  await page.getByRole('main').getByRole('link', { name: 'Principals' }).click();
  await choose(page, 'Create', 'Group');
  await fill(page, { Name: 'Analysts' });
  await submit(page, 'Create');
  await choose(page, 'More actions', 'Rename');
  await fill(page, { 'New name': 'R&D / 100%' });
  await submit(page, 'Rename');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('R&D / 100%');
  await press(page, 'Add members');
  await pick(page, 'Members', ANA);
  await submit(page, 'Add');
  await page.getByRole('tab', { name: 'Groups' }).click();
  await press(page, 'Add to groups');
  await pick(page, 'Groups', 'readers');
  await expect(dialogOf(page)).toContainText(ANA);
  await submit(page, 'Add');
  expect(await reach()).toBe('main.default.orders');

  await page.getByRole('tab', { name: 'Members' }).click();
  await rowsOf(page, 'Members').getByRole('link', { name: ANA }).click();
  await expect(rowsOf(page, 'Groups')).toContainText(['Direct', 'Automatic', 'Through R&D / 100%']);
  await expectAccessible(page);
  await choose(page, 'More actions', 'Deactivate');
  await expect(dialogOf(page)).toContainText('orders');
  await submit(page, 'Deactivate');
  expect(await reach()).toBe('');
  for (const action of ['Activate', 'Make account admin']) {
    await choose(page, 'More actions', action);
    await submit(page, action);
  }
  await expect(page.getByRole('main').getByText('Account admin', { exact: true })).toBeVisible();
  await press(page, 'Remove from R&D / 100%');
  await expect(dialogOf(page)).toContainText('orders');
  await submit(page, 'Remove');
  await expect(rowsOf(page, 'Groups')).toHaveText([/account users/]);

  await choose(page, 'More actions', 'Drop');
  await submit(page, 'Drop');
  await page.getByRole('searchbox', { name: 'Search principals' }).fill('example');
  await expect(rowsOf(page, 'Principals')).toHaveText([new RegExp(ADMIN)]);
  await expectAccessible(page);
});

test('a plain user finds principals, and can change none and see no members', async ({ grantline, page }) => {
  await grantline.run('sql', '-e', `${READERS} ALTER GROUP readers ADD USER \`${ADMIN}\``);
  await grantline.signIn(page, ANA);
  await page.goto(`${grantline.url}/principals`);
  await expect(page.getByRole('button', { name: 'Create', exact: true })).toBeDisabled();
  await page.getByRole('link', { name: 'readers' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('You cannot see these memberships');
  await expect(page.getByRole('main')).not.toContainText(ADMIN);
  await press(page, 'More actions');
  await expect(page.getByRole('menuitem', { name: 'Drop' })).toContainText('Only an account admin');
});

test('a token is shown once, works, and stops when it is revoked', async ({ grantline, page, request }) => {
  await grantline.run('sql', '-e', 'CREATE SERVICE PRINCIPAL etl');
  await grantline.signIn(page, ADMIN);
  for (const path of ['/settings', '/principals/etl?tab=tokens']) {
    await page.goto(grantline.url + path);
    await press(page, 'Create token');
    await fill(page, { Purpose: 'Nightly job' });
    await dialogOf(page).getByLabel('Expires after').selectOption('7 days');
    await submit(page, 'Create');
    const token = await secretOf(page, 'token');
    const status = async () =>
      (
        await request.get(`${grantline.url}/api/v1/search?q=main`, { headers: { authorization: `Bearer ${token}` } })
      ).status();
    expect(await status()).toBe(200);
    await expect(rowsOf(page, 'API tokens')).toHaveText([/Nightly job.*Active/]);
    await expect(page.locator('body')).not.toContainText(token);
    await expectAccessible(page);
    await press(page, 'Revoke Nightly job');
    await submit(page, 'Revoke');
    await expect(rowsOf(page, 'API tokens')).toHaveText([/Revoked/]);
    expect(await status()).toBe(401);
  }
});

test('settings change the password and create workspaces', async ({ grantline, page, request }) => {
  await grantline.signIn(page, ADMIN);
  await page.goto(`${grantline.url}/settings?tab=password`);
  const password = 'another long phrase';
  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password', { exact: true }).fill(password);
  await page.getByLabel('Repeat the new password').fill('a slip of the hand');
  await press(page, 'Change password');
  await expect(page.getByText('The two are not the same.')).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Repeat the new password').fill(password);
  await press(page, 'Change password');
  await expect(page.getByText('Password changed')).toBeVisible();
  expect((await grantline.action(request, 'signIn', { email: ADMIN, password })).ok).toBe(true);

  await page.getByRole('tab', { name: 'Workspaces' }).click();
  for (const name of ['dev', 'lab']) {
    await press(page, 'Create workspace');
    await fill(page, { Name: name });
    if (name === 'lab') await dialogOf(page).getByRole('checkbox').click();
    await submit(page, 'Create');
  }
  await expect(rowsOf(page, 'Workspaces')).toContainText([/^dev_workspace_admins_dev/, /^lablab_workspace_admins_lab/]);
  await expectAccessible(page);
});
