import { onTestFinished } from 'vitest';
import { ANA, BOB } from '@/lib/access/testing';
import { startProxy } from './proxy';

/** Answers in the open-source server's shape: nulls, privileges with spaces, and a token on a full last page. */
export async function openSourceServer({ authorization = true, me = 'admin' } = {}) {
  const owner = authorization ? 'admin' : null;
  const item = (name: string, more = {}) => ({ name, comment: null, owner, properties: {}, created_at: 1, ...more });
  const columns = [{ name: 'id', type_text: 'int', type_name: 'INT', comment: null, partition_index: null }];
  const table = (name: string) =>
    item(name, { table_id: name, table_type: 'EXTERNAL', storage_location: `file:///tmp/${name}`, columns });
  const lists: Record<string, { name: string }[]> = {
    catalogs: [item('shop', { id: 'c1' })],
    schemas: [item('sales', { schema_id: 's1' })],
    tables: ['a', 'b', 'c', 'orders'].map(table),
    volumes: [],
    functions: [
      item('sum', {
        function_id: 'f1',
        routine_body: 'EXTERNAL',
        routine_definition: 'a + b',
        routine_dependencies: null,
      }),
    ],
    models: [item('churn', { id: 'm1' })],
    credentials: [item('keys', { id: 'k1', purpose: 'STORAGE' })],
    'external-locations': [],
  };
  const grants: Record<string, Record<string, string[]>> = {
    'catalog/shop': { [ANA]: ['USE CATALOG'] },
    'schema/shop.sales': { [ANA]: ['USE SCHEMA'] },
    'table/shop.sales.orders': { [ANA]: ['SELECT'], [BOB]: ['MODIFY'] },
    'registered_model/shop.sales.churn': { [ANA]: ['EXECUTE'] },
    'credential/keys': { [BOB]: ['CREATE EXTERNAL LOCATION'] },
  };
  const user = (email: string) => ({
    id: `id-${email}`,
    displayName: 'Someone',
    active: true,
    emails: [{ value: email, primary: true }],
  });
  const error = (status: number, error_code: string) =>
    Response.json({ error_code, message: 'No.', details: [] }, { status });
  const caller = { me };
  const emails = ['admin', ANA, BOB];

  const server = await startProxy(async (request) => {
    const { url, headers, method } = request;
    const { pathname, searchParams } = new URL(url);
    if (authorization && headers.get('authorization') !== 'Bearer open-source-token')
      return error(401, 'UNAUTHENTICATED');
    const path = pathname.replace(/^\/api\/(2.1\/unity-catalog|1.0\/unity-control)\//, '');
    if (path === 'metastore_summary') return Response.json({ metastore_id: 'oss' });
    if (path === 'scim2/Me' && authorization) return Response.json(user(caller.me));
    if (path.startsWith('scim2/Users/id-'))
      return Response.json(user(decodeURIComponent(path.slice('scim2/Users/id-'.length))));
    if (path === 'scim2/Users') {
      const Resources = emails
        .map(user)
        .slice(Number(searchParams.get('startIndex')) - 1)
        .slice(0, 2);
      return Response.json({ totalResults: Resources.length, Resources });
    }
    if (method === 'PATCH' && path.startsWith('permissions/')) {
      const held = (grants[path.replace('permissions/', '')] ??= {});
      for (const { principal, add, remove } of (await request.json()).changes) {
        if (!emails.includes(principal)) return error(404, 'NOT_FOUND');
        if ([...add, ...remove].some((word) => word.includes('_'))) return error(400, 'INVALID_ARGUMENT');
        held[principal] = [...(held[principal] ?? []), ...add].filter((word) => !remove.includes(word));
      }
    }
    // It finds nothing by another letter case.
    const levels = path.startsWith('permissions/metastore') ? [] : (path.split('/').at(-1) as string).split('.');
    const asked = path.includes('/')
      ? levels
      : ['catalog_name', 'schema_name'].flatMap((key) => searchParams.get(key) ?? []);
    const names = Object.values(lists).flatMap((list) => list.map(({ name }) => name));
    if (asked.some((name) => !names.includes(name))) return error(404, 'NOT_FOUND');
    const [collection, name] = path.split('/');
    const one = name && lists[collection]?.find((each) => each.name === name.split('.').at(-1));
    if (one) return Response.json(one);
    if (/^permissions\/(metastore|catalog|schema|table|function|registered_model|credential)\//.test(path)) {
      const held = Object.entries(authorization ? (grants[path.replace('permissions/', '')] ?? {}) : {});
      const shown = held.filter(([principal]) => caller.me === 'admin' || principal === caller.me);
      return Response.json({
        privilege_assignments: shown.map(([principal, privileges]) => ({ principal, privileges })),
      });
    }
    if (!lists[path]) return error(404, 'NOT_FOUND');
    const page = lists[path].filter(({ name }) => name > (searchParams.get('page_token') ?? '')).slice(0, 2);
    return Response.json({
      [path === 'models' ? 'registered_models' : path.replace('-', '_')]: page,
      next_page_token: page[1]?.name ?? null,
    });
  });
  onTestFinished(() => server.close());
  const env = {
    GRANTLINE_UPSTREAM_URL: server.url,
    GRANTLINE_UPSTREAM_TOKEN: authorization ? 'open-source-token' : '',
  };
  return { ...server, lists, grants, emails, caller, env };
}
