// A sign-in under way is kept in a sealed cookie, so that any instance can finish it and a stranger stores nothing.
import type { Visit } from '../auth';
import type { Cookie } from '../sessions';
import type { Checks, IdentityProvider } from './provider';

const ATTEMPT_SECONDS = 10 * 60;
/** Sealing doubles the text, and a browser drops a cookie of over 4,096 bytes. */
const MAX_NEXT_LENGTH = 1500;

export interface Attempt extends Checks {
  next: string;
}

export function noAttemptCookie({ callbackUrl }: IdentityProvider): Cookie {
  const secure = callbackUrl.startsWith('https:');
  // The prefix keeps a sibling domain from planting its own attempt.
  const name = `${secure ? '__Host-' : ''}grantline.oidc`;
  return { name, value: '', maxAge: 0, path: '/', httpOnly: true, sameSite: 'lax', secure };
}

export async function attemptCookie({ auth }: Visit, provider: IdentityProvider, attempt: Attempt): Promise<Cookie> {
  const next = JSON.stringify(attempt.next).length > MAX_NEXT_LENGTH ? '/' : attempt.next;
  const expiresAt = auth.store.now() + ATTEMPT_SECONDS * 1000;
  const value = await auth.sessions.seal(JSON.stringify({ ...attempt, next, expiresAt }));
  return { ...noAttemptCookie(provider), value, maxAge: ATTEMPT_SECONDS };
}

export async function attemptOf({ auth, headers }: Visit, provider: IdentityProvider): Promise<Attempt | undefined> {
  const text = await auth.sessions.unsealCookie(headers, noAttemptCookie(provider).name);
  if (text === null) return undefined;
  const { expiresAt, ...attempt } = JSON.parse(text) as Attempt & { expiresAt: number };
  return expiresAt > auth.store.now() ? attempt : undefined;
}
