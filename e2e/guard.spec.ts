// Every page, route and server action is found here without being listed, and must turn away a stranger and a
// deactivated user. Making one public takes an entry below.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { APIRequestContext } from '@playwright/test';
import { ADMIN, expect, test, type Installation } from './fixtures';
import { buildManifest, builtActions, pathOf, ROOT } from './fixtures/actions';

const PUBLIC_PATHS = [
  '/sign-in',
  '/sign-in/oidc',
  '/sign-in/oidc/callback',
  '/setup',
  '/invite',
  '/healthz',
  '/.well-known/databricks-config',
  '/api/x',
];
const PUBLIC_ACTIONS = ['signIn', 'signInAsPersona', 'setUp', 'acceptInvitation', 'signOut'].map(
  (name) => `app/actions/auth.ts#${name}`,
);
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];
const LEAVER = 'leaver@example.com';

const sources = ['app', 'components', 'lib']
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => /\.[jt]sx?$/.test(file) && !file.endsWith('.test.ts'));
const textOf = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const filesNamed = (name: string) => sources.filter((file) => new RegExp(`^app/(.*/)?${name}\\.\\w+$`).test(file));
const guarded = (files: string[]) => files.filter((file) => !PUBLIC_PATHS.includes(pathOf(file)));
const [pages, routes] = [filesNamed('page'), filesNamed('route')];

test('the build holds no page, route or action that the file tree does not show', () => {
  const built = Object.keys(buildManifest('server/app-paths-manifest.json'));
  const ours = built.filter((entry) => !/^\/(_not-found|_global-error|icon\.svg|favicon\.ico)\//.test(entry));
  expect(ours.map((entry) => `app${entry}`).sort()).toEqual(
    [...pages, ...routes].map((file) => file.replace(/\.\w+$/, '')).sort(),
  );
  expect([...pages, ...routes].map(pathOf)).toEqual(expect.arrayContaining(PUBLIC_PATHS));

  // Next leaves out an action that nothing imports, and then nobody can call it.
  const declared = sources
    .filter((file) => /^\s*['"]use server['"]/m.test(textOf(file)))
    .flatMap((file) =>
      [...textOf(file).matchAll(/^export (?:const|async function) (\w+)/gm)].map(([, name]) => `${file}#${name}`),
    );
  const actions = builtActions().map(({ name }) => name);
  expect(declared).toEqual(expect.arrayContaining(actions));
  expect(actions).toEqual(expect.arrayContaining(PUBLIC_ACTIONS));
});

test('every page checks its caller itself, since the router can fetch it without its layout', () => {
  expect(guarded(pages).filter((file) => !textOf(file).includes('await requireCaller()'))).toEqual([]);
});

/** Everything that is not public, and whether it turned this client away as unknown. */
async function refusals(grantline: Installation, request: APIRequestContext, headers: Record<string, string>) {
  const refused: Record<string, boolean> = {};
  for (const path of guarded(pages).map(pathOf)) {
    const response = await request.get(grantline.url + path, { headers, maxRedirects: 0 });
    refused[`page ${path}`] = response.status() === 307 && response.headers().location.startsWith('/sign-in');
  }
  for (const path of guarded(routes).map(pathOf)) {
    for (const method of METHODS) {
      const response = await request.fetch(grantline.url + path, { method, headers });
      if (response.status() === 405) continue;
      refused[`${method} ${path}`] =
        response.status() === 401 && (await response.json()).error_code === 'UNAUTHENTICATED';
    }
  }
  for (const { name } of builtActions()) {
    if (PUBLIC_ACTIONS.includes(name)) continue;
    refused[`action ${name}`] =
      (await grantline.action(request, name, null, headers)).error?.code === 'UNAUTHENTICATED';
  }
  return refused;
}

const those = (refused: Record<string, boolean>, outcome: boolean) =>
  Object.keys(refused).filter((key) => refused[key] === outcome);

test('a stranger is turned away everywhere', async ({ grantline, request }) => {
  const madeUp = { authorization: 'Bearer glt_0000', cookie: 'grantline.session_token=made.up' };
  for (const headers of [{}, madeUp]) {
    const refused = await refusals(grantline, request, headers);
    expect(those(refused, false)).toEqual([]);
    expect(those(refused, true)).toEqual(
      expect.arrayContaining(['page /', 'GET /api/v1/check', 'action app/actions/auth.ts#createToken']),
    );
  }
});

test('an admin is let in everywhere, and turned away everywhere once deactivated', async ({ grantline, request }) => {
  await grantline.signIn(request, LEAVER);
  await grantline.run('sql', '-e', `ALTER USER \`${LEAVER}\` SET ACCOUNT ADMIN`, '--as', ADMIN);
  const headers = await grantline.bearer(LEAVER);
  expect(those(await refusals(grantline, request, headers), true)).toEqual([]);

  await grantline.run('sql', '-e', `ALTER USER \`${LEAVER}\` DEACTIVATE`);
  expect(those(await refusals(grantline, request, headers), false)).toEqual([]);
});

test('a session opens no API call, and a token nothing else', async ({ grantline, request, newPage }) => {
  const isApi = (key: string) => / \/api\/(?!console)/.test(key);
  const withToken = await refusals(grantline, request, await grantline.bearer(ADMIN));
  expect(those(withToken, false)).toEqual(Object.keys(withToken).filter(isApi));

  const browser = (await newPage()).request;
  await grantline.signIn(browser, ADMIN);
  expect(those(await refusals(grantline, browser, {}), true)).toEqual(Object.keys(withToken).filter(isApi));
});
