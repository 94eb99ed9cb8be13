import { ADMIN, expect, test } from './fixtures';
import { openObject, openTab, railLink, watchConsole } from './fixtures/console';

const ASKER = `o'<i>"x"@example.com`;
const markup = (label: string) => `</script><img src=x id=planted onerror=alert(1)>"'&amp;$\\{x}${label}`;
const shown = (label: string) => markup(label).replace('\\', '');
const GROUP = `<b id=planted>"'group`;
const TABLE = { kind: 'TABLE', name: `__proto__.constructor.<u>"'&lt;` };

test('markup, quotes and __proto__ in names, comments, tags and reasons stay text', async ({
  grantline,
  page,
  breaches,
}) => {
  const problems = watchConsole(page);
  await grantline.signIn(page, ADMIN);
  const text = (label: string) => `'${markup(label).replace("'", "\\'")}'`;
  const table = `__proto__.constructor.\`<u>"'&lt;\``;
  const sql = `CREATE CATALOG __proto__; CREATE SCHEMA __proto__.constructor;
    CREATE TABLE ${table} (__proto__ INT COMMENT ${text('column')}) COMMENT ${text('comment')};
    ALTER TABLE ${table} SET TAGS ('__proto__' = ${text('tag')}, 'toString' = 'plain');
    CREATE VIEW __proto__.constructor.__proto__ AS SELECT * FROM ${table};
    CREATE USER \`${ASKER}\`; CREATE GROUP \`${GROUP}\`; CREATE GROUP __proto__;
    ALTER GROUP \`${GROUP}\` ADD GROUP __proto__; ALTER GROUP __proto__ ADD USER \`${ASKER}\`;
    GRANT BROWSE ON CATALOG __proto__ TO __proto__; GRANT MODIFY ON TABLE ${table} TO \`${GROUP}\``;
  expect(await grantline.action(page, 'runSql', { sql })).toMatchObject({ ok: true });
  const headers = await grantline.bearer(ASKER);
  const data = { ...TABLE, privileges: ['SELECT'], reason: shown('reason') };
  const { id } = await (await page.request.post(`${grantline.url}/api/v1/requests`, { headers, data })).json();
  await grantline.action(page, 'commentOnRequest', { id, text: shown('remark') });

  async function expectText(...texts: string[]) {
    for (const each of texts) await expect(page.locator('body')).toContainText(each, { useInnerText: true });
    await expect(page.locator('#planted, main u, main i')).toHaveCount(0);
  }
  await openObject(page, grantline, TABLE.kind, TABLE.name);
  await expectText(`<u>"'&lt;`, shown('comment'), shown('column'), shown('tag'), 'toString');
  await expect(page).toHaveTitle(`${TABLE.name} · Grantline`);
  for (const [tab, expected] of Object.entries({
    Permissions: GROUP,
    'Effective access': ASKER,
    Lineage: '__proto__',
    History: TABLE.name,
  })) {
    await openTab(page, tab);
    await expect(page.getByRole('tabpanel')).toContainText(expected);
    await expectText();
  }
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('__proto__');
  await expect(page.getByRole('option').first()).toContainText('__proto__');
  await page.keyboard.press('Escape');
  await railLink(page, 'Requests').click();
  await expectText(ASKER);
  await page.goto(`${grantline.url}/requests/${id}`);
  await expectText(shown('reason'), shown('remark'));
  await page.goto(`${grantline.url}/principals/${encodeURIComponent(GROUP)}`);
  await expectText(GROUP);
  expect(problems).toEqual([]);

  // Had any of it become markup, the policy would still have kept it from running.
  await page.evaluate(() =>
    document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="window.ran = true">'),
  );
  await expect.poll(() => breaches.length).toBe(1);
  expect(breaches.pop()).toContain('script-src');
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
});
