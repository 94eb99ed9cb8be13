import { onTestFinished, vi } from 'vitest';
import { ADMIN, metastoreAfter } from '@/lib/access/testing';
import { fail } from '@/lib/evaluator/errors';
import { dispatch } from '@/lib/rest/dispatch';
import { serveScim } from '@/lib/scim/serve';
import { startProxy } from './proxy';

export { faults } from './proxy';

export const UPSTREAM_TOKEN = 'upstream-secret-token';

/** For the rest of the test, as the server and the command line would find them. */
export function stubSettings(env: Record<string, string>, write: boolean) {
  for (const [name, value] of Object.entries({ ...env, GRANTLINE_UPSTREAM_WRITE: String(write) }))
    vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Most reads have been answered before, in some test: the hash of a log's head stands for all that it holds. */
const answered = new Map<string, { status: number; body: string }>();

/** A second Grantline after a script, behind the proxy. Its token acts as `tokenHolder.name`, at first the admin. */
export async function upstreamAfter(script: string) {
  const metastore = await metastoreAfter(script);
  const tokenHolder = { name: ADMIN };
  const identify = async (headers: Headers) =>
    headers.get('authorization') === `Bearer ${UPSTREAM_TOKEN}`
      ? { ...(await metastore.caller(tokenHolder.name)), door: 'api' as const }
      : fail('UNAUTHENTICATED', 'The token is unknown.');
  const serve = (request: Request) => {
    const { pathname, origin } = new URL(request.url);
    return pathname.includes('/scim/v2/') ? serveScim(request, identify, origin) : dispatch(request, identify);
  };
  const proxy = await startProxy(async (request) => {
    if (request.method !== 'GET') return serve(request);
    const { pathname, search } = new URL(request.url);
    const keyNow = () =>
      [
        metastore.store['follower'].head.hash,
        tokenHolder.name,
        request.headers.get('authorization'),
        pathname,
        search,
      ].join();
    const key = keyNow();
    let reply = answered.get(key);
    if (!reply) {
      const response = await serve(request);
      reply = { status: response.status, body: await response.text() };
      if (key === keyNow()) answered.set(key, reply);
    }
    return new Response(reply.body, { status: reply.status });
  });
  onTestFinished(() => proxy.close());
  const env = { GRANTLINE_UPSTREAM_URL: proxy.url, GRANTLINE_UPSTREAM_TOKEN: UPSTREAM_TOKEN };
  return { ...metastore, ...proxy, tokenHolder, env };
}
