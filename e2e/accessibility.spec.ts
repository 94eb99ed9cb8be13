import { ANALYST, DATA_OWNER } from '../lib/demo/personas';
import { expect, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { cellOf, openObject, openTab, railLink, watchConsole } from './fixtures/console';
import { dialogOf, pick, press } from './fixtures/forms';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the console passes axe and logs nothing, in the ${colorScheme} theme`, async ({ sharedDemo, page }) => {
    test.slow();
    const problems = watchConsole(page);
    const check = async (text: string) => {
      await expect(page.getByText(text).first()).toBeVisible();
      await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
      await expectAccessible(page);
    };
    const close = async () => {
      await page.keyboard.press('Escape');
      await expect(dialogOf(page)).toBeHidden();
    };

    await page.emulateMedia({ colorScheme });
    await page.goto(sharedDemo.url);
    await expect(page.locator('html')).toHaveClass(colorScheme);
    await check('Try the demo');
    await page.getByRole('button', { name: 'Data owner' }).click();
    await expect(page.getByRole('button', { name: `Account: ${DATA_OWNER}` })).toBeVisible();
    await check('Requests to decide');
    await railLink(page, 'Catalog').click();
    await check('marketing');

    await openObject(page, sharedDemo, 'TABLE', 'sales.curated.orders', { tab: 'permissions' });
    await check('felix.baum');
    await press(page, 'Grant');
    await pick(page, 'Principals', 'store_managers');
    await dialogOf(page).getByRole('button', { name: 'Data editor' }).click();
    await check('Also grant what is missing');
    await close();
    await expect(page.getByRole('button', { name: 'Grant', exact: true })).toBeFocused();
    await press(page, 'Revoke from sales_analysts');
    await check('lose access');
    await close();

    await openTab(page, 'Effective access');
    await check('Blocked');
    await cellOf(page, 'felix.baum@example.com', 'SELECT').click();
    await check('The fix');
    await close();
    await openTab(page, 'History');
    await check('Granted SELECT');

    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type('order');
    await check(' results');
    await close();
    await railLink(page, 'Requests').click();
    await check('Deny');

    await page.getByRole('button', { name: /^Account:/ }).click();
    await check('Theme');
    await page.getByRole('menuitem', { name: 'Switch persona' }).click();
    await page.getByRole('button', { name: 'Analyst' }).click();
    await expect(page.getByRole('button', { name: `Account: ${ANALYST}` })).toBeVisible();
    await openObject(page, sharedDemo, 'CATALOG', 'marketing', { dialog: 'request' });
    await check('What you are missing');
    expect(problems).toEqual([]);
  });
}
