import { describe, expect, test } from 'vitest';
import { ADMIN, ANA, BOB, SHOP } from '@/lib/access/testing';
import { metastoreUuid } from '../securable-type';
import { restAfter } from '../testing';

const ORDERS = 'permissions/table/shop.sales.orders';
const USE = `GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\`;`;
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `g${String(index).padStart(3, '0')}`);
const creating = (groups: string[]) => groups.map((name) => `CREATE GROUP ${name};`).join('');

describe('permissions', () => {
  test('lists direct grants only, and effective ones with their source', async () => {
    const { call } = await restAfter(`${SHOP} CREATE GROUP analysts; ALTER GROUP analysts ADD USER \`${ANA}\`;
      GRANT SELECT ON SCHEMA shop.sales TO analysts; GRANT APPLY TAG ON TABLE shop.sales.orders TO \`${ANA}\`;
      GRANT MODIFY ON TABLE shop.sales.orders TO \`${BOB}\`;`);
    const ana = { principal: ANA, privileges: ['APPLY_TAG'] };
    const direct = { privilege_assignments: [ana, { principal: BOB, privileges: ['MODIFY'] }] };
    for (const path of ['permissions/table', 'permissions/SecurableType.TABLE', 'privilege-assignments/TABLE']) {
      expect((await call('GET', `${path}/shop.sales.orders`)).body).toEqual(direct);
    }
    expect((await call('GET', `${ORDERS}?principal=ANA@example.com`)).body).toEqual({ privilege_assignments: [ana] });

    const inherited = { privilege: 'SELECT', inherited_from_type: 'SCHEMA', inherited_from_name: 'shop.sales' };
    const effective = [
      { principal: ANA, privileges: [{ privilege: 'APPLY_TAG' }] },
      { principal: 'analysts', privileges: [inherited] },
    ];
    expect((await call('GET', `effective-${ORDERS}?principal=${ANA}`)).body.privilege_assignments).toEqual(
      expect.arrayContaining(effective),
    );
    const newer = await call('GET', `effective-privilege-assignments/table/shop.sales.orders?principal=analysts`);
    expect(newer.body.effective_privilege_assignments).toContainEqual(effective[1]);
    expect(JSON.stringify(newer.body)).not.toContain(BOB);
  });

  test('removes before it adds, in one revision or not at all', async () => {
    const { call, store } = await restAfter(`${SHOP} GRANT SELECT, MODIFY ON TABLE shop.sales.orders TO \`${ANA}\`;`);
    const revision = () => store.read((state) => state.revision);
    const start = await revision();
    const set = { principal: ANA, add: ['SELECT', 'APPLY_TAG'], remove: ['ALL_PRIVILEGES'] };
    for (const [bad, status] of [
      [{ principal: 'nobody', add: ['SELECT'] }, 404],
      [{ principal: BOB, add: ['READ_VOLUME'] }, 400],
      [{ principal: BOB, add: ['SELECT'], remove: ['select'] }, 400],
    ] as const) {
      expect((await call('PATCH', ORDERS, { changes: [set, bad] })).status).toBe(status);
    }
    expect(await revision()).toBe(start);
    expect((await call('PATCH', ORDERS, { changes: [set] })).body.privilege_assignments).toEqual([
      { principal: ANA, privileges: ['SELECT', 'APPLY_TAG'] },
    ]);
    expect(await revision()).toBe(start + 1);

    const apart = [
      { principal: BOB, add: ['SELECT'] },
      { principal: BOB, remove: ['ALL_PRIVILEGES'] },
    ];
    expect((await call('PATCH', ORDERS, { changes: apart, omit_permissions_in_response: true })).body).toEqual({});
    expect((await call('GET', ORDERS)).body.privilege_assignments).toContainEqual({
      principal: BOB,
      privileges: ['SELECT'],
    });
  });

  test('lets a manager hand over, and shows others only their own', async () => {
    const { call } = await restAfter(`${SHOP} ${USE} GRANT MANAGE, SELECT ON TABLE shop.sales.orders TO \`${ANA}\`;
      CREATE CATALOG vault;`);
    const changes = [
      { principal: ANA, remove: ['MANAGE'] },
      { principal: BOB, add: ['MANAGE'] },
    ];
    const own = { privilege_assignments: [{ principal: ANA, privileges: ['SELECT'] }] };
    expect((await call('PATCH', ORDERS, { changes }, ANA)).body).toEqual(own);
    expect((await call('GET', ORDERS, undefined, ANA)).body).toEqual(own);
    expect((await call('GET', ORDERS, undefined, BOB)).body.privilege_assignments).toHaveLength(2);
    expect((await call('PATCH', ORDERS, { changes }, ANA)).status).toBe(403);
    expect((await call('GET', `effective-${ORDERS}?principal=${BOB}`, undefined, ANA)).status).toBe(403);
    expect((await call('GET', 'permissions/catalog/vault', undefined, ANA)).status).toBe(404);
    expect((await call('PATCH', 'permissions/catalog/vault', {}, ANA)).status).toBe(404);
  });

  test('pages by privileges, and never splits a principal', async () => {
    const groups = numbered(60);
    const { call } = await restAfter(SHOP + creating(groups));
    const add = ['SELECT', 'MODIFY', 'APPLY_TAG', 'MANAGE'];
    const { body: all } = await call('PATCH', ORDERS, { changes: groups.map((principal) => ({ principal, add })) });
    const { body: first } = await call('GET', `${ORDERS}?max_results=150`);
    const { body: second } = await call('GET', `${ORDERS}?max_results=150&page_token=${first.next_page_token}`);
    expect(first.privilege_assignments).toHaveLength(37);
    expect({
      ...second,
      privilege_assignments: [...first.privilege_assignments, ...second.privilege_assignments],
    }).toEqual(all);
    expect((await call('GET', `${ORDERS}?max_results=0`)).body).toEqual(all);
    for (const size of [-1, 1, 149]) expect((await call('GET', `${ORDERS}?max_results=${size}`)).status).toBe(400);

    const { body: tiny } = await call('GET', 'privilege-assignments/table/shop.sales.orders?page_size=1');
    expect(tiny).toEqual({
      privilege_assignments: [{ principal: 'g000', privileges: add }],
      next_page_token: expect.any(String),
    });
  });

  test('fifty parallel changes to one table leave fifty grants', async () => {
    const groups = numbered(50);
    const { call } = await restAfter(SHOP + creating(groups));
    await Promise.all(groups.map((principal) => call('PATCH', ORDERS, { changes: [{ principal, add: ['SELECT'] }] })));
    expect((await call('GET', ORDERS)).body.privilege_assignments).toEqual(
      groups.map((principal) => ({ principal, privileges: ['SELECT'] })),
    );
  });

  test("converges under the calls of Terraform's databricks_grants", async () => {
    const { call } = await restAfter(`${SHOP} GRANT SELECT ON CATALOG shop TO \`${BOB}\`;
      GRANT ALL PRIVILEGES ON SCHEMA shop.sales TO \`${BOB}\`;`);
    const path = 'permissions/schema/shop.sales';
    const current = async (): Promise<Record<string, string[]>> =>
      Object.fromEntries(
        (await call('GET', path)).body.privilege_assignments.map((row: { principal: string; privileges: string[] }) => [
          row.principal,
          row.privileges.sort(),
        ]),
      );
    const lacking = (some: string[] = [], others: string[] = []) => some.filter((word) => !others.includes(word));
    const plans: Record<string, string[]>[] = [
      { [ANA]: ['SELECT', 'USE_SCHEMA'], [BOB]: ['USE_SCHEMA'] },
      { [ANA]: ['MODIFY', 'SELECT'], 'account users': ['ALL_PRIVILEGES', 'MANAGE'] },
      {},
    ];
    for (const wanted of plans) {
      const held = await current();
      const changes = Object.keys({ ...held, ...wanted }).map((principal) => ({
        principal,
        add: lacking(wanted[principal], held[principal]),
        remove: lacking(held[principal], wanted[principal]),
      }));
      expect((await call('PATCH', path, { changes })).status).toBe(200);
      expect(await current()).toEqual(wanted);
    }
  });

  test('addresses the metastore by its id, and grants shares to recipients', async () => {
    const { call, store } = await restAfter('CREATE SHARE prices; CREATE RECIPIENT acme;');
    const changes = [{ principal: ANA, add: ['CREATE_CATALOG'] }];
    expect(
      (await call('PATCH', `permissions/metastore/${metastoreUuid(store)}`, { changes })).body.privilege_assignments,
    ).toContainEqual({ principal: ANA, privileges: ['CREATE_CATALOG'] });

    const privilege_assignments = [{ principal: 'acme', privileges: ['SELECT'] }];
    await call('PATCH', 'shares/prices/permissions', { changes: [{ principal: 'acme', add: ['SELECT'] }] }, ADMIN);
    for (const path of ['shares/prices/permissions?max_results=1', 'permissions/share/prices?principal=ACME']) {
      expect((await call('GET', path)).body).toEqual({ privilege_assignments });
    }
    expect((await call('GET', 'recipients/acme/share-permissions')).body).toEqual({
      permissions_out: [{ share_name: 'prices', privilege_assignments }],
    });
    expect((await call('GET', 'recipients/acme/share-permissions', undefined, BOB)).status).toBe(404);
    await call('PATCH', 'shares/prices/permissions', { changes: [{ principal: 'acme', remove: ['SELECT'] }] });
    expect((await call('GET', 'recipients/acme/share-permissions')).body).toEqual({ permissions_out: [] });
  });
});
