import { prismaAdapter } from 'better-auth/adapters/prisma';
import { createAuthEndpoint, isAPIError } from 'better-auth/api';
import { parseCookies, parseSetCookieHeader, setSessionCookie, toCookieOptions } from 'better-auth/cookies';
import { hashPassword, symmetricDecrypt, symmetricEncrypt } from 'better-auth/crypto';
import { betterAuth } from 'better-auth/minimal';
import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import type { Db } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { DAY } from '@/lib/time';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from './inputs';
import { loginOf, savePasswordHash } from './passwords';

const SESSION_DAYS = 7;

export type Cookie = ReturnType<typeof toCookieOptions> & { name: string; value: string };

/** Passwords and sessions, by a principal's id. Whether that principal may sign in is not decided here. */
export interface Sessions {
  principalIdOf(headers: Headers): Promise<number | null>;
  /** Null for a wrong password. It takes as long for an id that has none, so 0 can stand for a stranger. */
  open(principalId: number, password: string): Promise<Cookie[] | null>;
  /** The same session with no password, for a user whom the identity provider has vouched for. */
  openVouchedFor(principalId: number): Promise<Cookie[]>;
  end(headers: Headers): Promise<Cookie[]>;
  /** Ends every other session. Null for a wrong current password. */
  changePassword(
    headers: Headers,
    passwords: { currentPassword: string; newPassword: string },
  ): Promise<Cookie[] | null>;
  /** Hashing is slow, so it is done first; the step that it gives saves the password and ends every session. */
  preparePassword(password: string): Promise<(tx: Db, principalId: number) => Promise<void>>;
  /** A value for a cookie that the browser can neither read nor change. */
  seal(text: string): Promise<string>;
  /** Null unless that cookie was sent as `seal` made it. */
  unsealCookie(headers: Headers, name: string): Promise<string | null>;
}

const openVouchedFor = createAuthEndpoint.serverOnly(
  { method: 'POST', body: z.object({ userId: z.string() }) },
  async (call) => {
    const { internalAdapter } = call.context;
    const user = (await internalAdapter.findUserById(call.body.userId)) ?? fail('UNAUTHENTICATED', 'Sign in again.');
    await setSessionCookie(call, { user, session: await internalAdapter.createSession(user.id) });
    return call.json({});
  },
);

/** None of better-auth's HTTP endpoints is mounted: it is only ever called from here. */
export function createSessions(store: Store, { url, secret }: { url: string; secret: string }): Sessions {
  const secure = url.startsWith('https:');
  const { api } = betterAuth({
    baseURL: url,
    secret,
    database: prismaAdapter(store.db, { provider: store.database.dialect }),
    user: { modelName: 'authUser' },
    account: { modelName: 'authAccount' },
    verification: { modelName: 'authVerification' },
    session: { modelName: 'authSession', expiresIn: (SESSION_DAYS * DAY) / 1000, disableSessionRefresh: true },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
    },
    plugins: [{ id: 'vouched-for', endpoints: { openVouchedFor } }],
    // The library's own prefix is `__Secure-`, which would let a sibling domain plant a session.
    advanced: {
      cookiePrefix: `${secure ? '__Host-' : ''}grantline`,
      useSecureCookies: false,
      defaultCookieAttributes: { secure },
    },
    telemetry: { enabled: false },
    logger: { level: 'error' },
  });
  return {
    async principalIdOf(headers) {
      const session = await api.getSession({ headers }).catch(refusal);
      return session && Number(session.user.id);
    },
    open: (principalId, password) =>
      api
        .signInEmail({ body: { email: loginOf(principalId), password }, returnHeaders: true })
        .then(cookiesOf, refusal),
    openVouchedFor: (principalId) =>
      api.openVouchedFor({ body: { userId: String(principalId) }, returnHeaders: true }).then(cookiesOf),
    end: (headers) => api.signOut({ headers, returnHeaders: true }).then(cookiesOf),
    changePassword: (headers, passwords) =>
      api
        .changePassword({ headers, body: { ...passwords, revokeOtherSessions: true }, returnHeaders: true })
        .then(cookiesOf, refusal),
    async preparePassword(password) {
      const hash = await hashPassword(password);
      return (tx, principalId) => savePasswordHash(tx, principalId, hash, new Date(store.now()));
    },
    seal: (data) => symmetricEncrypt({ key: secret, data }),
    unsealCookie: (headers, name) =>
      symmetricDecrypt({ key: secret, data: parseCookies(headers.get('cookie') ?? '').get(name) ?? '' }).catch(
        () => null,
      ),
  };
}

function cookiesOf({ headers }: { headers: Headers }): Cookie[] {
  return Array.from(parseSetCookieHeader(headers.get('set-cookie') ?? ''), ([name, attributes]) => ({
    name,
    value: attributes.value,
    ...toCookieOptions(attributes),
  }));
}

function refusal(error: unknown): null {
  if (!isAPIError(error)) throw error;
  return error.statusCode < 500 ? null : fail('UNAVAILABLE', 'Sign-ins cannot be checked now. Try again shortly.');
}
