import { text } from 'node:stream/consumers';
import { ADMIN, expect, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';

const ANA = 'ana@example.com';

test('an admin reads and exports the security events and the log, and nobody else does', async ({
  grantline,
  page,
  newPage,
}) => {
  const other = await newPage();
  await Promise.all([grantline.signIn(page, ADMIN), grantline.signIn(other, ANA)]);
  const commands = [{ type: 'createPrincipal', kind: 'GROUP', name: 'mine' }];
  expect(await grantline.action(other, 'saveCommands', { commands })).toMatchObject({
    error: { code: 'PERMISSION_DENIED' },
  });
  const downloaded = async (control: string) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText(control).click()]);
    return text(await download.createReadStream());
  };

  await page.goto(`${grantline.url}/settings?tab=audit`);
  const rows = page.getByRole('table', { name: 'Security events' }).getByRole('row');
  await expect(rows.filter({ hasText: 'Signed in' })).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole('search', { name: 'Filters' }).getByLabel('Event').selectOption('Write refused');
  await expect(rows).toHaveText([/When/, /Write refused.*ana@example\.com.*PERMISSION_DENIED: /]);
  expect((await downloaded('Export CSV')).trim().split('\n')).toEqual([
    expect.any(String),
    expect.stringContaining(`write refused,${ANA},console`),
  ]);
  expect(JSON.parse((await downloaded('Export log')).split('\n')[0])).toMatchObject({ record: 'revision', id: 1 });

  await other.goto(page.url());
  await expect(other.getByText('For admins')).toBeVisible();
  expect((await other.request.get(`${grantline.url}/api/console/log`)).status()).toBe(403);
});
