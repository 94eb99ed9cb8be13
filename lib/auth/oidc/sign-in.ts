import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import { log } from '@/lib/log';
import { recordVisit, type Visit } from '../auth';
import { returnPath, signInPath } from '../return-path';
import type { Cookie } from '../sessions';
import { admit } from './accounts';
import { attemptCookie, attemptOf, noAttemptCookie } from './attempt';
import type { IdentityProvider } from './provider';
import type { Refused } from './refusals';

/** Where the browser goes next, and what it takes along. */
export interface Step {
  location: string;
  cookies: Cookie[];
}

export async function beginSignIn(visit: Visit, query: URLSearchParams): Promise<Step> {
  const provider = providerOf(visit);
  const next = returnPath(query.get('next'));
  const begun = await provider.begin();
  if ('refused' in begun) return refuseStranger(visit, begun, next);
  return { location: begun.location, cookies: [await attemptCookie(visit, provider, { ...begun.checks, next })] };
}

export async function finishSignIn(visit: Visit, answer: URLSearchParams): Promise<Step> {
  const provider = providerOf(visit);
  const attempt = await attemptOf(visit, provider);
  // The cookie stays, since it may belong to a later attempt in another tab.
  if (attempt?.state !== answer.get('state')) return refuseStranger(visit, { refused: 'expired' }, '/');

  const identity = await provider.identify(answer, attempt);
  const cookies = [noAttemptCookie(provider)];
  if ('refused' in identity) return { ...(await refuseStranger(visit, identity, attempt.next)), cookies };

  const { user, refused } = await admit(visit, identity);
  if (refused) {
    const detail = `${identity.email ?? 'no e-mail'}, subject ${identity.subject}`;
    await recordRefusal(visit, { refused, detail }, user);
    return { location: signInPath(attempt.next, refused), cookies };
  }
  cookies.push(...(await visit.auth.sessions.openVouchedFor(user.id)));
  await recordVisit(visit, 'signed in', user, undefined, 'OIDC');
  return { location: attempt.next, cookies };
}

function providerOf({ auth }: Visit): IdentityProvider {
  return auth.oidc ?? fail('NOT_FOUND', 'Single sign-on is not set up here.');
}

/** Anyone can cause these, so one address cannot fill the database or the log with them. */
async function refuseStranger(visit: Visit, refusal: Refused, next: string): Promise<Step> {
  if (await visit.auth.limiter.mayRecordRefusal(visit.address)) {
    if (refusal.detail) log.warn(`OIDC sign-in ${refusal.refused}: ${refusal.detail}`);
    await recordRefusal(visit, refusal);
  }
  return { location: signInPath(next, refusal.refused), cookies: [] };
}

function recordRefusal(visit: Visit, { refused, detail }: Refused, user?: Principal): Promise<void> {
  return recordVisit(visit, 'sign-in refused', user, undefined, `OIDC ${refused}${detail ? `: ${detail}` : ''}`);
}
