import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, SHOP, START } from '@/lib/access/testing';
import { revert } from '@/lib/revert/revert';
import { restAfter } from '../testing';

const SALES = { catalog_name: 'shop', schema_name: 'sales' };
const IN_SALES = 'catalog_name=shop&schema_name=sales';
const ROLE = { role_arn: 'arn:aws:iam::1:role/reader' };
const LAKE = `CREATE STORAGE CREDENTIAL key; CREATE EXTERNAL LOCATION lake URL 's3://lake' WITH (STORAGE CREDENTIAL key);`;
const METADATA = '/api/2.0/lineage-tracking/external-metadata';
const names = (items: { name: string }[]) => items.map(({ name }) => name);

async function setUp(script = '') {
  const rest = await restAfter(SHOP + script);
  const ok = async (...args: Parameters<typeof rest.call>) => {
    const { status, body } = await rest.call(...args);
    expect(status, `${args[0]} ${args[1]}: ${body.message}`).toBe(200);
    return body;
  };
  const code = async (...args: Parameters<typeof rest.call>) => {
    const { status, body } = await rest.call(...args);
    return `${status} ${body.error_code}`;
  };
  const head = () => rest.store.read((state) => state.revision);
  return { ...rest, ok, code, head };
}

test('every collection creates, reads back, lists, updates and deletes', async () => {
  const { ok, code } = await setUp(LAKE);
  const properties = { team: 'sales' };
  const collections: [string, string, Record<string, unknown>][] = [
    ['catalogs', 'catalogs', { properties, storage_root: 's3://lake/c' }],
    ['schemas', 'schemas', { catalog_name: 'shop', properties }],
    [
      'tables',
      'tables',
      {
        ...SALES,
        table_type: 'EXTERNAL',
        data_source_format: 'DELTA',
        storage_location: 's3://lake/t',
        properties,
        columns: [{ name: 'id', type_text: 'bigint', type_name: 'LONG', position: 0 }],
      },
    ],
    ['tables', 'tables', { ...SALES, table_type: 'VIEW', view_definition: 'SELECT * FROM orders' }],
    ['volumes', 'volumes', { ...SALES, volume_type: 'EXTERNAL', storage_location: 's3://lake/v' }],
    [
      'functions',
      'functions',
      {
        ...SALES,
        full_data_type: 'DECIMAL(10, 2)',
        routine_body: 'SQL',
        routine_definition: 'a + 1',
        input_params: {
          parameters: [
            { name: 'a', type_text: 'INT' },
            { name: 'b c', type_text: 'MAP<STRING, INT>' },
          ],
        },
      },
    ],
    [
      'functions',
      'functions',
      {
        ...SALES,
        full_data_type: 'INT',
        routine_body: 'EXTERNAL',
        external_language: 'Python',
        routine_definition: "return 1 # it's",
      },
    ],
    ['models', 'registered_models', SALES],
    ['storage-credentials', 'storage_credentials', { aws_iam_role: ROLE }],
    ['credentials', 'credentials', { purpose: 'SERVICE', aws_iam_role: ROLE }],
    ['external-locations', 'external_locations', { url: 's3://other/x', credential_name: 'key' }],
    ['connections', 'connections', { connection_type: 'MYSQL', options: { host: 'db.example.com' }, properties }],
    ['shares', 'shares', {}],
    ['recipients', 'recipients', { authentication_type: 'TOKEN', properties_kvpairs: { properties } }],
    ['providers', 'providers', { authentication_type: 'TOKEN' }],
    [
      METADATA,
      'external_metadata',
      { system_type: 'POWER_BI', entity_type: 'Dashboard', description: 'Weekly', columns: ['a'], properties },
    ],
    ['/api/2.0/clean-rooms', 'clean_rooms', { comment: 'Joint' }],
  ];
  const ownCodes: Record<string, string> = {
    catalogs: 'CATALOG',
    schemas: 'SCHEMA',
    tables: 'TABLE',
    shares: 'SHARE',
    recipients: 'RECIPIENT',
    providers: 'PROVIDER',
    'external-locations': 'EXTERNAL_LOCATION',
    'storage-credentials': 'STORAGE_CREDENTIAL',
  };
  for (const [path, listKey, own] of collections) {
    const taken = ownCodes[path] ? `400 ${ownCodes[path]}_ALREADY_EXISTS` : '409 RESOURCE_ALREADY_EXISTS';
    const absent = `404 ${ownCodes[path] ?? 'RESOURCE'}_DOES_NOT_EXIST`;
    const fields = { ...own, name: 'thing' };
    const item = `${path}/${[own.catalog_name, own.schema_name, 'thing'].filter(Boolean).join('.')}`;
    const created = await ok('POST', path, path === 'functions' ? { function_info: fields } : fields);
    expect(created).toMatchObject({ ...fields, owner: ADMIN, created_by: ADMIN });
    expect(await ok('GET', item)).toMatchObject(fields);
    expect(names((await ok('GET', `${path}?${IN_SALES}`))[listKey])).toContain('thing');
    expect(await code('POST', path, { ...fields, function_info: fields })).toBe(taken);
    expect(await code('GET', item, undefined, BOB)).toBe(absent);
    const update = { owner: ANA, clean_room: { owner: ANA } };
    expect(await ok('PATCH', `${item}?update_mask=owner`, update)).toMatchObject({ ...fields, owner: ANA });
    await ok('DELETE', item);
    expect(await code('GET', item)).toBe(absent);
  }
});

test("Terraform's catalog: one PATCH is one revision, or none", async () => {
  const { ok, code, head } = await setUp(`CREATE WORKSPACE prod; GRANT CREATE CATALOG ON METASTORE TO \`${ANA}\``);
  await ok('POST', 'catalogs', { name: 'tf', properties: { a: '1' } }, ANA);
  await ok('DELETE', 'schemas/tf.default', undefined, ANA);
  await ok('POST', 'schemas', { name: 's', catalog_name: 'tf' }, ANA);

  const before = await head();
  const update = { comment: 'Ours', properties: { b: '2' }, isolation_mode: 'ISOLATED', owner: BOB };
  expect(await code('PATCH', 'catalogs/tf', { ...update, owner: 'nobody' }, ANA)).toBe('404 PRINCIPAL_DOES_NOT_EXIST');
  await ok('PATCH', 'catalogs/tf', update, ANA);
  expect(await head()).toBe(before + 1);
  const shown = await ok('GET', 'catalogs/tf', undefined, BOB);
  expect(shown).toMatchObject({ ...update, created_at: START, created_by: ANA, catalog_type: 'MANAGED_CATALOG' });
  expect(shown.properties).toEqual({ b: '2' });

  const reopened = await ok('PATCH', 'catalogs/tf', { isolation_mode: 'OPEN', new_name: 'tf2', properties: {} }, BOB);
  expect([reopened.name, reopened.properties, reopened.updated_by]).toEqual(['tf2', undefined, BOB]);
  expect(await code('DELETE', 'catalogs/tf2', undefined, BOB)).toBe('400 CATALOG_NOT_EMPTY');
  await ok('DELETE', 'catalogs/tf2?force=true', undefined, BOB);
});

test('pages follow their tokens, within a schema and across schemas', async () => {
  const { ok, code } = await setUp(`CREATE SCHEMA shop.\`sales-eu\`; CREATE TABLE shop.\`sales-eu\`.a (id INT);
    CREATE TABLE shop.sales.a (id INT); CREATE VIEW shop.sales.b AS SELECT 1; CREATE VOLUME shop.sales.a;`);
  const all = async (path: string, token = ''): Promise<string[]> => {
    const { tables, next_page_token: next } = await ok('GET', `${path}&max_results=1&page_token=${token}`);
    return [...tables.map((table: { full_name: string }) => table.full_name), ...(next ? await all(path, next) : [])];
  };
  const sales = ['shop.sales.a', 'shop.sales.b', 'shop.sales.orders'];
  expect(await all(`tables?${IN_SALES}`)).toEqual(sales);
  expect(await all('table-summaries?catalog_name=shop')).toEqual([...sales, 'shop.sales-eu.a']);
  expect(await all('table-summaries?catalog_name=shop&schema_name_pattern=s_les&table_name_pattern=%25r%25s')).toEqual([
    'shop.sales.orders',
  ]);
  expect((await ok('GET', `tables?${IN_SALES}&max_results=0`)).tables).toHaveLength(3);
  for (const query of [`${IN_SALES}&max_results=-1`, `${IN_SALES}&page_token=*`, 'catalog_name=shop']) {
    expect(await code('GET', `tables?${query}`)).toBe('400 INVALID_PARAMETER_VALUE');
  }
});

test('BROWSE shows an object only when asked, and without its properties', async () => {
  const { ok, code } = await setUp(`GRANT BROWSE ON CATALOG shop TO \`${ANA}\``);
  await ok('PATCH', 'catalogs/shop', { properties: { a: '1' } });
  expect(names((await ok('GET', 'catalogs', undefined, ANA)).catalogs)).not.toContain('shop');
  expect(names((await ok('GET', 'catalogs?include_browse=true', undefined, ANA)).catalogs)).toContain('shop');
  expect(await code('GET', 'catalogs/shop', undefined, ANA)).toBe('403 PERMISSION_DENIED');
  const shown = await ok('GET', 'catalogs/shop?include_browse=true', undefined, ANA);
  expect([shown.browse_only, shown.properties, shown.created_by]).toEqual([true, undefined, undefined]);
  expect(await code('PATCH', 'catalogs/shop', { properties: { a: '2' } }, ANA)).toBe('403 PERMISSION_DENIED');
});

test('no field names what is hidden', async () => {
  const { ok } = await setUp(`CREATE STORAGE CREDENTIAL hidden_key; CREATE TABLE shop.sales.hidden (id INT);
    CREATE EXTERNAL LOCATION lake URL 's3://lake' WITH (STORAGE CREDENTIAL hidden_key);
    CREATE VIEW shop.sales.v AS SELECT * FROM shop.sales.hidden, shop.sales.orders;
    ALTER TABLE shop.sales.orders SET ROW FILTER shop.sales.hidden_filter ON (id);
    GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`${ANA}\`; GRANT SELECT ON shop.sales.v TO \`${ANA}\`;
    GRANT SELECT ON shop.sales.orders TO \`${ANA}\`; GRANT READ FILES ON EXTERNAL LOCATION lake TO \`${ANA}\``);
  const seen = (as: string) =>
    Promise.all([`tables?${IN_SALES}`, 'external-locations/lake'].map((path) => ok('GET', path, undefined, as)));
  const [ana, admin] = [await seen(ANA), await seen(ADMIN)];
  expect(JSON.stringify(ana)).not.toContain('hidden');
  expect(ana[0].tables).toMatchObject([
    { row_filter: {} },
    { view_dependencies: { dependencies: [{ table: { table_full_name: 'shop.sales.orders' } }] } },
  ]);
  expect(admin[0].tables[1].row_filter).toEqual({
    function_name: 'shop.sales.hidden_filter',
    input_column_names: ['id'],
  });
  expect(admin[1].credential_name).toBe('hidden_key');
  expect(await ok('GET', 'tables/shop.sales.hidden/exists', undefined, ANA)).toEqual({ table_exists: false });
  expect(await ok('GET', 'tables/shop.sales.v/exists', undefined, ANA)).toEqual({ table_exists: true });
});

test("a function's sources come from its body, whatever the client declares", async () => {
  const { code } = await setUp(`GRANT USE CATALOG, USE SCHEMA, CREATE FUNCTION, BROWSE ON CATALOG shop TO \`${ANA}\``);
  const function_info = {
    ...SALES,
    name: 'f',
    full_data_type: 'INT',
    routine_definition: '(SELECT max(id) FROM orders)',
    routine_dependencies: { dependencies: [] },
  };
  expect(await code('POST', 'functions', { function_info }, ANA)).toBe('403 PERMISSION_DENIED');
});

test('secrets are accepted and never stored', async () => {
  const { ok, store } = await setUp();
  await ok('POST', 'connections', { name: 'c', connection_type: 'MYSQL', options: { password: 'hunter2' } });
  const changed = await ok('PATCH', 'connections/c', { options: { host: 'db', password: 'hunter2' } });
  expect([changed.connection_type, changed.options]).toEqual(['MYSQL', { host: 'db' }]);
  await ok('POST', 'credentials', {
    name: 'k',
    azure_service_principal: { application_id: 'app', client_secret: 'hunter2' },
  });
  await ok('POST', 'providers', { name: 'p', recipient_profile_str: 'hunter2' });
  await ok('POST', 'recipients', { name: 'r', sharing_code: 'hunter2' });
  await ok('PATCH', 'tables/shop.sales.orders', { properties: { 'fs.s3a.secret.key': 'hunter2' } });
  expect(JSON.stringify(await store.db.change.findMany())).not.toContain('hunter2');
});

test('what would not be enforced is refused, and what is not served is 501', async () => {
  const { ok, code, head } = await setUp(`${LAKE} CREATE SHARE s; CREATE RECIPIENT r; CREATE MODEL shop.sales.m`);
  await ok('PATCH', 'external-locations/lake', { url: 's3://lake/', credential_name: 'key', read_only: false });
  const before = await head();
  const partitioned = { name: 'shop.sales.orders', partitions: [{ values: [{ name: 'id', value: '1' }] }] };
  for (const [path, body] of [
    ['external-locations/lake', { url: 's3://elsewhere' }],
    ['external-locations/lake', { read_only: true }],
    ['recipients/r', { ip_access_list: { allowed_ip_addresses: ['192.0.2.1'] } }],
    ['shares/s', { updates: [{ action: 'ADD', data_object: partitioned }] }],
  ] as const) {
    expect(await code('PATCH', path, body)).toBe('400 INVALID_PARAMETER_VALUE');
  }
  expect(await code('DELETE', 'functions/shop.sales.m')).toBe('404 RESOURCE_DOES_NOT_EXIST');
  expect(await code('POST', 'recipients/r/rotate-token', {})).toBe('501 NOT_IMPLEMENTED');
  expect(await head()).toBe(before);
});

test("a share's objects, and a provider's shares", async () => {
  const { ok } = await setUp('CREATE SHARE s; CREATE PROVIDER p; CREATE VOLUME shop.sales.files');
  const update = (action: string, name: string, data_object_type?: string) => ({
    action,
    data_object: { name, data_object_type },
  });
  await ok('PATCH', 'shares/s', {
    updates: [update('ADD', 'shop.sales.orders'), update('ADD', 'shop.sales.files', 'VOLUME')],
  });
  await ok('PATCH', 'shares/s', { updates: [update('REMOVE', 'shop.sales.files')] });
  expect((await ok('GET', 'shares/s?include_shared_data=true')).objects).toEqual([
    { name: 'shop.sales.orders', data_object_type: 'TABLE', shared_as: 'sales.orders', status: 'ACTIVE' },
  ]);
  const mount = { name: 'theirs', provider_name: 'p', share_name: 'daily' };
  expect(await ok('POST', 'catalogs', mount)).toMatchObject({ ...mount, catalog_type: 'DELTASHARING_CATALOG' });
  expect(await ok('GET', 'providers/p/shares')).toEqual({ shares: [{ name: 'daily' }] });
});

test('versions keep their numbers, and aliases follow them', async () => {
  const { ok, code } = await setUp(
    `CREATE MODEL shop.sales.m; GRANT USE CATALOG, USE SCHEMA, EXECUTE ON CATALOG shop TO \`${ANA}\``,
  );
  const model = 'models/shop.sales.m';
  const add = () => ok('POST', 'models/versions', { ...SALES, model_name: 'm' });
  await add();
  await add();
  await ok('PUT', `${model}/aliases/Champion`, { version_num: 2 });
  await ok('PATCH', `${model}/versions/2`, { comment: 'Best' });
  expect(await ok('GET', `${model}/aliases/champion`, undefined, ANA)).toMatchObject({ version: 2, comment: 'Best' });
  expect(await code('PUT', `${model}/aliases/champion`, { version_num: 1 }, ANA)).toBe('403 PERMISSION_DENIED');
  expect(await code('DELETE', `${model}/versions/2`, undefined, ANA)).toBe('403 PERMISSION_DENIED');
  await ok('DELETE', `${model}/versions/2`);
  expect(await code('GET', `${model}/aliases/champion`)).toBe('404 RESOURCE_DOES_NOT_EXIST');
  await add();
  expect((await ok('GET', `${model}/versions`)).model_versions).toMatchObject([{ version: 1 }, { version: 3 }]);
  expect(names((await ok('GET', 'models')).registered_models)).toEqual(['m']);
});

test('properties, options, aliases and a dropped version can be reverted', async () => {
  const { ok, head, caller } = await setUp(
    `CREATE MODEL shop.sales.m; CREATE CONNECTION c TYPE mysql OPTIONS (host 'a')`,
  );
  await ok('PATCH', 'catalogs/shop', { properties: { a: '1' } });
  await ok('POST', 'models/versions', { ...SALES, model_name: 'm' });
  await ok('PUT', 'models/shop.sales.m/aliases/best', { version_num: 1 });
  const all = () =>
    Promise.all(
      [
        'catalogs/shop',
        'connections/c',
        'models/shop.sales.m?include_aliases=true',
        'models/shop.sales.m/versions',
      ].map((path) => ok('GET', path)),
    );
  const before = await all();
  for (const [method, path, body] of [
    ['PATCH', 'catalogs/shop', { properties: { b: '2' }, enable_predictive_optimization: 'ENABLE' }],
    ['PATCH', 'connections/c', { options: { host: 'b' } }],
    ['PUT', 'models/shop.sales.m/aliases/other', { version_num: 1 }],
    ['DELETE', 'models/shop.sales.m/versions/1', undefined],
  ] as const) {
    await ok(method, path, body);
    expect(await all()).not.toEqual(before);
    await revert(await caller(), { revision: await head() });
    expect(await all()).toEqual(before);
  }
});

test('a workspace header hides what is not bound to it', async () => {
  const { ok, code, store } = await setUp('CREATE WORKSPACE prod');
  await ok('PATCH', 'catalogs/shop', { isolation_mode: 'ISOLATED' });
  const headers = { 'x-databricks-org-id': String(await store.read((state) => state.workspaces.values()[0]?.id)) };
  const listed = async (query: string) =>
    names((await ok('GET', `catalogs${query}`, undefined, ADMIN, headers)).catalogs);
  expect(await listed('')).not.toContain('shop');
  expect(await listed('?include_unbound=true')).toContain('shop');
  expect(await code('GET', 'schemas/shop.sales', undefined, ADMIN, headers)).toBe('404 SCHEMA_DOES_NOT_EXIST');
  expect(await code('GET', 'catalogs', undefined, ADMIN, { 'x-databricks-org-id': '999' })).toBe(
    '400 INVALID_PARAMETER_VALUE',
  );
});
