import { prismaAdapter } from 'better-auth/adapters/prisma';
import { isAPIError } from 'better-auth/api';
import { parseSetCookieHeader, toCookieOptions } from 'better-auth/cookies';
import { hashPassword } from 'better-auth/crypto';
import { betterAuth } from 'better-auth/minimal';
import { fail } from '@/lib/evaluator/errors';
import type { Db } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from './inputs';
import { loginOf, savePasswordHash } from './passwords';
import { DAY_MS } from './secrets';

const SESSION_DAYS = 7;

export type Cookie = ReturnType<typeof toCookieOptions> & { name: string; value: string };

/** Passwords and sessions, by a principal's id. Whether that principal may sign in is not decided here. */
export interface Sessions {
  principalIdOf(headers: Headers): Promise<number | null>;
  /** Null for a wrong password. It takes as long for an id that has none, so 0 can stand for a stranger. */
  open(principalId: number, password: string): Promise<Cookie[] | null>;
  end(headers: Headers): Promise<Cookie[]>;
  /** Ends every other session. Null for a wrong current password. */
  changePassword(
    headers: Headers,
    passwords: { currentPassword: string; newPassword: string },
  ): Promise<Cookie[] | null>;
  /** Hashing is slow, so it is done first; the step that it gives saves the password and ends every session. */
  preparePassword(password: string): Promise<(tx: Db, principalId: number) => Promise<void>>;
}

/** None of better-auth's HTTP endpoints is mounted: it is only ever called from here. */
export function createSessions(store: Store, { url, secret }: { url: string; secret: string }): Sessions {
  const { api } = betterAuth({
    baseURL: url,
    secret,
    database: prismaAdapter(store.db, { provider: store.database.dialect }),
    user: { modelName: 'authUser' },
    account: { modelName: 'authAccount' },
    verification: { modelName: 'authVerification' },
    session: { modelName: 'authSession', expiresIn: (SESSION_DAYS * DAY_MS) / 1000, disableSessionRefresh: true },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
    },
    advanced: { cookiePrefix: 'grantline' },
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
    end: (headers) => api.signOut({ headers, returnHeaders: true }).then(cookiesOf),
    changePassword: (headers, passwords) =>
      api
        .changePassword({ headers, body: { ...passwords, revokeOtherSessions: true }, returnHeaders: true })
        .then(cookiesOf, refusal),
    async preparePassword(password) {
      const hash = await hashPassword(password);
      return (tx, principalId) => savePasswordHash(tx, principalId, hash, new Date(store.now()));
    },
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
