import { expect, test } from 'vitest';
import { ANA, metastoreAfter, SHOP } from '@/lib/access/testing';

test('a refused drop names what stands in its way, if the actor sees that', async () => {
  const { run } = await metastoreAfter(`${SHOP} CREATE SHARE feed; ALTER SHARE feed ADD TABLE shop.sales.orders;
    GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`${ANA}\`; ALTER TABLE shop.sales.orders OWNER TO \`${ANA}\``);
  const refusal = (by: string) => ({
    code: 'IN_USE',
    message: `The table shop.sales.orders cannot be dropped: ${by} shares it.`,
  });
  await expect(run('DROP CATALOG shop CASCADE')).rejects.toMatchObject(refusal('share feed'));
  await expect(run('DROP TABLE shop.sales.orders', ANA)).rejects.toMatchObject(
    refusal('something that you cannot see'),
  );
});
