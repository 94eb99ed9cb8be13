// Every way to call the server, aimed at one target. What has a schema is filled in from it; the rest is listed here,
// and sweep.spec.ts fails for any route or action of the build that gets no call.
import { z } from 'zod';
import { objectHref } from '../../components/data/hrefs';
import { queries } from '../../lib/console/queries';
import { ENDPOINTS } from '../../lib/rest/endpoints';
import { PASSWORD } from '../fixtures';
import { builtActions, builtPages } from '../fixtures/actions';
import { fieldsFor, inputsFor, objectsOf, type JsonSchema } from './inputs';
import { ASKER, LEAVER, type Target } from './world';

export interface Call {
  /** The handler that it is meant for. */
  handler: string;
  method: string;
  path: string;
  headers?: Record<string, string>;
  body?: string;
}

type OpenApiPaths = Record<string, Record<string, { parameters: Record<string, never>[]; requestBody?: never }>>;

const BOUNDARY = 'between-the-parts-of-this-form';

function withQuery(path: string, query: object) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

function call(handler: string, method: string, path: string, input: object = {}): Call {
  return method === 'GET' || method === 'DELETE'
    ? { handler, method, path: withQuery(path, input) }
    : { handler, method, path, headers: { 'content-type': 'application/json' }, body: JSON.stringify(input) };
}

function pageCalls(target: Target): Call[] {
  const { table } = objectsOf(target);
  const params: Record<string, string> = {
    '/catalog/[...path]': objectHref(table),
    '/activity/[revision]': `/activity/${target.revision}`,
    '/principals/[name]': '/principals/staff',
    '/requests/[id]': `/requests/${target.requestId}`,
    '/reviews/[id]': `/reviews/${target.reviewId}`,
    '/request': withQuery('/request', table),
  };
  return builtPages().flatMap((page) => {
    const asHtml = call(`page ${page}`, 'GET', params[page] ?? page);
    return [asHtml, { ...asHtml, headers: { rsc: '1' } }];
  });
}

/** Of what is out of sight, any object gets the same answer as the next. */
function askedAbout(target: Target) {
  const { catalog, table, view, external } = objectsOf(target);
  return target.prefix.startsWith('xx') ? [table] : [catalog, table, view, external];
}

function queryCalls(target: Target): Call[] {
  return Object.entries(queries).flatMap(([name, query]) => {
    const schema = z.toJSONSchema(query.input, { io: 'input', unrepresentable: 'any' }) as JsonSchema;
    const ask = (input: object, more = {}) =>
      call(`query ${name}`, 'GET', `/api/console/${name}`, { input: JSON.stringify(input), ...more });
    return askedAbout(target).flatMap((object) => {
      const inputs = inputsFor(schema, fieldsFor(name, target, object));
      const asCsv = 'table' in query ? [ask(inputs[0], { format: 'csv' })] : [];
      // Seeing as someone else must show no more than one's own view.
      const asOther = object.name.endsWith('table') ? [ask(inputs[0], { as: 'job' })] : [];
      return [...inputs.map((input) => ask(input)), ...asCsv, ...asOther];
    });
  });
}

function scriptsFor(target: Target) {
  const { catalog, schema, table, view } = objectsOf(target);
  const views = 'catalogs schemata tables columns volumes routines table_privileges external_location_privileges';
  return [
    `SHOW CATALOGS; SHOW SHARES; SHOW RECIPIENTS; SHOW EXTERNAL LOCATIONS; SHOW CONNECTIONS; SHOW GRANTS ON METASTORE`,
    views
      .split(' ')
      .map((name) => `SELECT * FROM system.information_schema.${name};`)
      .join(''),
    `SHOW TABLES IN ${schema.name}; DESCRIBE EXTENDED ${table.name}; DESCRIBE EXTENDED ${view.name}`,
    `SHOW GRANTS ON ${table.name}`,
    `GRANT SELECT ON ${view.name} TO spare`,
    `REVOKE SELECT ON CATALOG ${catalog.name} FROM staff`,
    `ALTER VIEW ${view.name} OWNER TO spare`,
    `DROP TABLE ${table.name}`,
    `DROP CATALOG ${catalog.name} CASCADE`,
  ].flatMap((sql) => [
    { sql, dryRun: true },
    { sql, dryRun: true, csv: true },
  ]);
}

function apiCalls(target: Target, paths: OpenApiPaths): Call[] {
  const { catalog, table } = objectsOf(target);
  return Object.entries(paths).flatMap(([pattern, operations]) =>
    Object.entries(operations).flatMap(([verb, { parameters, requestBody }]) => {
      const method = verb.toUpperCase();
      const inQuery = parameters.filter((parameter) => parameter.in === 'query');
      const schema: JsonSchema = requestBody?.content['application/json'].schema ?? {
        properties: Object.fromEntries(inQuery.map(({ name, schema: field }) => [name, field])),
        required: inQuery.filter(({ required }) => required).map(({ name }) => name),
      };
      return (
        method === 'GET' ? askedAbout(target).slice(0, 3) : [pattern.includes('review') ? catalog : table]
      ).flatMap((object) => {
        const known = fieldsFor(pattern, target, object);
        const path = `/api/v1${pattern.replace(/\{(\w+)\}/g, (_, name) => String(known[name] ?? 'approve'))}`;
        const inputs = pattern === '/sql' ? scriptsFor(target) : inputsFor(schema, known);
        return inputs.map((input) => call(`${method} /api/v1${pattern}`, method, path, input));
      });
    }),
  );
}

function restCalls(target: Target): Call[] {
  const p = target.prefix;
  const { catalog, schema, table, view, external } = objectsOf(target);
  const inSchema = (name: string) => `${schema.name}.${p}${name}`;
  const names: Record<string, string[]> = {
    catalogs: [catalog.name],
    schemas: [schema.name],
    tables: [table.name, view.name, external.name],
    volumes: [inSchema('volume')],
    functions: [inSchema('function')],
    models: [inSchema('model')],
    'storage-credentials': [`${p}storage`],
    credentials: [`${p}service`],
    'external-locations': [`${p}location`],
    connections: [`${p}connection`],
    shares: [`${p}share`],
    recipients: [`${p}recipient`],
    providers: [`${p}provider`],
    'external-metadata': [`${p}metadata`],
    'clean-rooms': [`${p}room`],
  };
  const container = { catalog_name: catalog.name, schema_name: `${p}schema` };
  const securable = { type: 'TABLE', full_name: table.name };
  const query = { ...container, include_browse: true, include_shared_data: true, include_aliases: true };
  // Databricks' API ignores the fields that a call does not know, so one body serves for nearly all.
  const update = { comment: 'Changed', version_num: 1, tag_value: 'x', values: [], securable, destinations: [] };
  const creation = {
    ...container,
    name: 'made',
    model_name: `${p}model`,
    url: 's3://made',
    credential_name: `${p}storage`,
    connection_type: 'MYSQL',
    table_type: 'MANAGED',
    volume_type: 'MANAGED',
    purpose: 'SERVICE',
    function_info: { ...container, name: 'made_function', routine_definition: '1', full_data_type: 'INT' },
    system_type: 'OTHER',
    entity_type: 'tables',
    entity_name: table.name,
    tag_key: 'made',
    requests: [{ comment: 'Because', securable_permissions: [{ securable, permissions: ['MODIFY'] }] }],
  };
  return ENDPOINTS.flatMap(({ method, path: pattern }) => {
    const collection = /([\w-]+)\/:name/.exec(pattern)?.[1] ?? '';
    const ofCatalog = pattern.includes('/bindings/');
    const isTag = pattern.includes('tag-assignments');
    const params: Record<string, string | number> = {
      type: ofCatalog ? 'catalog' : isTag ? 'tables' : 'table',
      key: isTag ? 'pii' : 'level',
      id: pattern.includes('workspaces') ? target.workspaceId : target.metastoreId,
      version: 1,
      alias: 'best',
    };
    const mask = isTag
      ? 'tag_value'
      : pattern.includes('rfa')
        ? 'destinations'
        : pattern.includes('tag-')
          ? 'values'
          : 'description';
    const changes = [{ principal: 'spare', add: ['SELECT'] }];
    return (names[collection] ?? [ofCatalog ? catalog.name : table.name]).map((name) => {
      const path = pattern.replace(/:(\w+)\*?/g, (_, key) => String(params[key] ?? name));
      const handler = `${method} ${pattern}`;
      if (method === 'GET') return call(handler, method, path, query);
      if (method === 'POST') return call(handler, method, path, creation);
      const body = pattern.includes('/:type/:name') && pattern.includes('permissions') ? { changes } : update;
      return call(
        handler,
        method,
        method === 'PATCH' ? `${path}?update_mask=${mask}` : path,
        method === 'DELETE' ? {} : body,
      );
    });
  });
}

function otherRouteCalls(target: Target): Call[] {
  const { catalog, table } = objectsOf(target);
  const get = (path: string, query = {}) => call(`GET ${path}`, 'GET', path, query);
  const scim = ['/api/2.0/preview/scim/v2', '/api/2.0/accounts/1/scim/v2'].flatMap((root) => [
    ...['Me', 'Users', 'Groups', 'ServicePrincipals'].map((resource) => get(`${root}/${resource}`)),
    call(`POST ${root}/Groups`, 'POST', `${root}/Groups`, { displayName: 'provisioned' }),
  ]);
  const rows = `Principal,ActionType,ObjectType,ObjectKey\r\nspare,SELECT,TABLE,${table.name}`;
  return [
    ...[
      '/healthz',
      '/.well-known/databricks-config',
      '/api/v1/openapi.json',
      '/api/console/log',
      '/api/console/sync',
    ].map((path) => get(path)),
    ...['/api/nothing', '/sign-in/oidc', '/sign-in/oidc/callback', '/metrics'].map((path) => get(path)),
    ...['', '/failures', '/outlets'].map((part) => get(`/api/console/notifications${part}`)),
    ...['sql', 'terraform', 'csv'].flatMap((format) =>
      [{}, catalog, table, { revision: target.revision }].map((scope) =>
        get('/api/console/export', { format, ...scope }),
      ),
    ),
    ...scim,
    {
      handler: 'POST /api/console/import',
      method: 'POST',
      path: '/api/console/import',
      headers: { 'content-type': 'multipart/form-data; boundary=' + BOUNDARY, 'x-requested-with': 'sweep' },
      body: `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="grants.csv"\r\n\r\n${rows}\r\n--${BOUNDARY}--\r\n`,
    },
  ];
}

function actionInputs(target: Target): Record<string, object[]> {
  const { catalog, table, view } = objectsOf(target);
  const [request, review, finding] = [{ id: target.requestId }, { id: target.reviewId }, { key: target.findingKey }];
  const reason = 'Because';
  const { driftId = 1, changeId: change = target.reviewId } = target;
  const previews = (input: object) => [
    { ...input, dryRun: true },
    { ...input, dryRun: true, csv: true },
  ];
  const commands = [
    { type: 'grant', object: view, privileges: ['SELECT'], grantee: 'spare' },
    { type: 'setOwner', object: view, owner: 'spare' },
    { type: 'drop', object: table },
  ];
  return {
    listTokens: [{}, { everyone: true }],
    createToken: [{ label: 'Mine' }, { label: 'Theirs', principal: 'job' }],
    revokeToken: [{ id: target.tokenId }],
    invite: [{ email: 'new@example.com' }],
    previewBinding: [{ command: { type: 'setIsolation', object: catalog, isolated: true }, workspace: 'lab' }],
    previewCommands: commands.map((command) => ({ commands: [command], limit: 100 })),
    saveCommands: [{ commands: commands.slice(0, 1) }],
    runSql: scriptsFor(target).filter((input) => !('csv' in input)),
    applyFix: previews({ ...finding, fix: 'transfer', to: 'spare' }),
    dismiss: [{ ...finding, reason }],
    restore: [finding],
    markRead: [{ id: 1000, andOlder: true }],
    registerWebhook: [{ name: 'desk', format: 'slack', url: target.webhookUrl }],
    testWebhook: [{ id: target.webhookId }],
    removeWebhook: [{ id: target.webhookId }],
    retryFailures: [{ id: 'all' }],
    discardFailures: [{ id: 'all' }],
    offboardLeaver: previews({ principal: LEAVER, newOwner: ASKER }),
    sendRequest: [{ ...view, privileges: ['SELECT'], reason }],
    previewRequest: [request, { ids: [request.id] }],
    commentOnRequest: [{ ...request, text: 'A remark' }],
    approveRequest: [request],
    denyRequest: [{ ...request, reason }],
    cancelRequest: [request],
    decideSeveral: [{ ids: [request.id], decision: 'approve' }],
    revertEntry: previews({ revision: target.revision }),
    beginReview: [{ ...objectsOf(target).schema, due: '2999-01-01' }],
    decideInReview: [{ ...review, grantIds: [target.grantId], decision: 'revoke', replace: true }],
    applyReview: previews(review),
    endReview: [review],
    requestSync: [{}],
    setSyncSchedule: [{ everyMinutes: 0 }],
    revertDrift: previews({ id: driftId }),
    acceptDrift: [{ ids: [driftId] }],
    retryChange: [{ change }],
    cancelChange: [{ change }],
  };
}

/** These begin or end a session, and so come last. */
const SESSION_INPUTS = {
  signInAsPersona: [{ email: ASKER }],
  setUp: [{ token: 'none', email: ASKER, password: PASSWORD }],
  acceptInvitation: [{ token: 'none', password: PASSWORD }],
  signIn: [{ email: LEAVER, password: PASSWORD }],
  changePassword: [{ currentPassword: PASSWORD, newPassword: PASSWORD }],
  signOut: [{}],
};

function actionCalls(inputs: Record<string, object[]>): Call[] {
  const built = builtActions();
  return Object.entries(inputs).flatMap(([exported, each]) => {
    const { id, name, path } = built.find((action) => action.name.endsWith(`#${exported}`)) ?? {};
    const headers = { 'next-action': id, 'content-type': 'text/plain' };
    return each.map((input) => ({
      handler: `action ${name ?? exported}`,
      method: 'POST',
      path,
      headers,
      body: JSON.stringify([input, null]),
    }));
  });
}

export const sessionCalls = () => actionCalls(SESSION_INPUTS);

/** Reads, then writes, and then removals, from the inside out. */
export function callsAt(target: Target, paths: OpenApiPaths): Call[] {
  const all = [
    pageCalls(target),
    queryCalls(target),
    actionCalls(actionInputs(target)),
    apiCalls(target, paths),
    otherRouteCalls(target),
    restCalls(target),
  ].flat();
  const distinct = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
  const withMethod = (...methods: string[]) => distinct.filter(({ method }) => methods.includes(method));
  return [...withMethod('GET'), ...withMethod('POST', 'PUT', 'PATCH'), ...withMethod('DELETE').reverse()];
}
