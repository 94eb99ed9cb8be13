import { ADMIN, metastoreAfter } from '@/lib/access/testing';
import { UC } from '@/lib/wire/names';
import { dispatch } from '../dispatch';

/** `metastoreAfter`, with a client. A path that does not begin with a slash is under `UC`. */
export async function restAfter(script: string) {
  const metastore = await metastoreAfter(script);
  const call = async (method: string, path: string, body?: unknown, as = ADMIN, headers?: Record<string, string>) => {
    const url = `http://localhost${path.startsWith('/') ? path : `${UC}/${path}`}`;
    const request = new Request(url, { method, headers, body: body === undefined ? body : JSON.stringify(body) });
    const response = await dispatch(request, async () => ({ ...(await metastore.caller(as)), seesAll: false }));
    return { status: response.status, body: await response.json() };
  };
  return { ...metastore, call };
}
