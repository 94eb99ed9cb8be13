import type { Visit } from '@/lib/auth/auth';
import type { Step } from '@/lib/auth/oidc/sign-in';
import { withVisit } from './action';
import { respond } from './route';

/** A route that anyone may open, and that sends the browser on to the next step of signing in. */
export function signInRoute(
  work: (visit: Visit, query: URLSearchParams) => Promise<Step>,
): (request: Request) => Promise<Response> {
  return (request) =>
    respond(async () => {
      const headers = new Headers({ 'cache-control': 'no-store' });
      await withVisit(async (visit) => {
        const { location, cookies } = await work(visit, new URL(request.url).searchParams);
        headers.set('location', location);
        return cookies;
      });
      return new Response(null, { status: 303, headers });
    });
}
