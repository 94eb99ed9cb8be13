import { onTestFinished } from 'vitest';
import { ADMIN, metastoreAfter } from '@/lib/access/testing';
import { fail } from '@/lib/evaluator/errors';
import { dispatch } from '@/lib/rest/dispatch';
import { serveScim } from '@/lib/scim/serve';
import { startProxy } from './proxy';

export { faults } from './proxy';

export const UPSTREAM_TOKEN = 'upstream-secret-token';

/** A second Grantline after a script, behind the proxy. Its token acts as `tokenHolder.name`, at first the admin. */
export async function upstreamAfter(script: string) {
  const metastore = await metastoreAfter(script);
  const tokenHolder = { name: ADMIN };
  const identify = async (headers: Headers) =>
    headers.get('authorization') === `Bearer ${UPSTREAM_TOKEN}`
      ? { ...(await metastore.caller(tokenHolder.name)), door: 'api' as const }
      : fail('UNAUTHENTICATED', 'The token is unknown.');
  const proxy = await startProxy((request) => {
    const { pathname, origin } = new URL(request.url);
    return pathname.includes('/scim/v2/') ? serveScim(request, identify, origin) : dispatch(request, identify);
  });
  onTestFinished(() => proxy.close());
  const env = { GRANTLINE_UPSTREAM_URL: proxy.url, GRANTLINE_UPSTREAM_TOKEN: UPSTREAM_TOKEN };
  return { ...metastore, ...proxy, tokenHolder, env };
}
