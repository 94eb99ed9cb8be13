import { ADMIN, metastoreAfter } from '@/lib/access/testing';
import { serveScim } from '../serve';

export const SITE = 'https://grantline.example';
export const ROOT = '/api/2.0/preview/scim/v2';

/** A stored metastore after a script, and a SCIM client of it. */
export async function providerAfter(script = '') {
  const metastore = await metastoreAfter(script);
  const send = async (method: string, path: string, body?: unknown, { as = ADMIN, headers = {}, root = ROOT } = {}) => {
    const request = new Request(`${SITE}${root}/${path}`, {
      method,
      headers: { 'content-type': 'application/scim+json', ...headers },
      body: JSON.stringify(body),
    });
    const response = await serveScim(request, () => metastore.caller(as), SITE);
    return { status: response.status, headers: response.headers, body: response.body && (await response.json()) };
  };
  const get = async (path: string, as = ADMIN) => (await send('GET', path, undefined, { as })).body;
  const patch = (path: string, ...Operations: object[]) => send('PATCH', path, { Operations });
  const search = async (endpoint: string, filter: string, as = ADMIN): Promise<string[]> =>
    (await get(`${endpoint}?${new URLSearchParams({ filter })}`, as)).Resources.map(
      (found: Record<string, string>) => found.userName ?? found.displayName,
    );
  const principal = (name: string) => metastore.store.read((state) => state.principalsNamed.at(name)[0]);
  const idOf = async (name: string) => String((await principal(name)).id);
  return { ...metastore, send, get, patch, search, principal, idOf };
}
