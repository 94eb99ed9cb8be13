import { expect, it } from 'vitest';
import { ADMIN, ANA, BOB, DAY, metastoreAfter, SHOP, START } from '@/lib/access/testing';
import { exportLog } from './log-export';

/** `BOB` is an account admin who does not see `shop`, in which `ANA` was refused on two days. */
async function afterRefusals() {
  const made = await metastoreAfter(
    `${SHOP} GRANT BROWSE ON CATALOG shop TO \`${ANA}\`; ALTER USER \`${BOB}\` SET ACCOUNT ADMIN`,
  );
  for (const script of ['DROP TABLE shop.sales.orders', 'DROP CATALOG shop']) {
    await expect(made.run(script, ANA)).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
    made.clock.now += DAY;
  }
  return made;
}

it('lists security events to admins alone, and the words of a refusal only to one who sees everything', async () => {
  const { ask } = await afterRefusals();
  const details = async (as: string, input = {}) =>
    (await ask(as, 'securityEvents', input)).items.map(({ detail }) => detail);
  const [first, second] = [expect.stringContaining('shop.sales.orders'), expect.stringContaining('shop')];
  expect(await details(ADMIN)).toEqual([second, first]);
  expect(await details(ADMIN, { before: START + DAY, actor: ANA.toUpperCase() })).toEqual([first]);
  expect(await details(ADMIN, { from: START + DAY, event: 'write refused' })).toHaveLength(1);
  expect(await details(ADMIN, { actor: BOB })).toEqual([]);
  expect(await details(BOB)).toEqual(['PERMISSION_DENIED', 'PERMISSION_DENIED']);
  await expect(details(ANA)).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
});

it('exports the log only to an admin who sees everything, and as it was when asked for', async () => {
  const { caller, run } = await afterRefusals();
  await run(`GRANT READ METADATA ON METASTORE TO \`${ANA}\`; CREATE WORKSPACE w`);
  for (const refused of [await caller(ANA), await caller(BOB), { ...(await caller()), workspace: 'w' }]) {
    await expect(exportLog(refused, { after: 0 })).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  }
  await expect(exportLog(await caller(), { after: 4 })).rejects.toThrow('the log ends at 3');
  const { lines } = await exportLog(await caller(), { after: 1 });
  await run('CREATE CATALOG later');
  let text = '';
  for await (const chunk of lines) text += chunk;
  const records = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([...new Set(records.map(({ id, revisionId }) => id ?? revisionId))]).toEqual([2, 3]);
});
