import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { connection } from 'next/server';
import { cache } from 'react';
import type { Persona } from '@/lib/auth/demo-sign-in';
import { inviteeOf } from '@/lib/auth/invitations';
import { START_PATH } from '@/lib/auth/oidc/paths';
import { signInPath } from '@/lib/auth/return-path';
import { isSetUp, isSetUpLink } from '@/lib/auth/set-up';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { exchanges } from '@/lib/exchange';
import type { Caller } from '@/lib/gate/gate';
import { PATH_HEADER, runtime, type Runtime } from '@/lib/server/runtime';
import { pageCaller } from './callers';

/** For the `catch` of whatever a page reads. An outage is then answered with 503, and the error page says what it is. */
export function failPage(error: unknown): never {
  if (!isGrantlineError(error) || error.code !== 'UNAVAILABLE') throw error;
  const exchange = exchanges.getStore();
  if (exchange) exchange.outage = true;
  // Of an error, Next sends the browser only its digest.
  throw Object.assign(error, { digest: error.code });
}

/** Null for a stranger or a deactivated user. Looked up once in a request. */
export const currentCaller = cache(async (): Promise<Caller | null> => {
  try {
    return await pageCaller(await headers());
  } catch (error) {
    if (isGrantlineError(error) && error.code === 'UNAUTHENTICATED') return null;
    return failPage(error);
  }
});

/** Every page calls this itself: a layout does not run again when the router moves between its pages. */
export async function requireCaller(): Promise<Caller> {
  return (await currentCaller()) ?? redirect(signInPath((await headers()).get(PATH_HEADER)));
}

interface Entrance {
  isSetUp: boolean;
  /** Only the demo has any. */
  personas: readonly Persona[];
  passwords: boolean;
  /** Where single sign-on begins: at the public address, since the provider sends the browser back there. */
  oidcUrl: string | null;
}

/** What the sign-in page needs. */
export async function entrance(): Promise<Entrance> {
  const { store, demo, oidc, passwordsOff, url } = await requestRuntime();
  return {
    isSetUp: await isSetUp(store).catch(failPage),
    personas: demo?.personas ?? [],
    passwords: !passwordsOff,
    oidcUrl: oidc ? url + START_PATH : null,
  };
}

export async function isUsableSetUpLink(token: unknown): Promise<boolean> {
  return typeof token === 'string' && isSetUpLink((await requestRuntime()).store, token).catch(failPage);
}

/** Null unless the link can be used now. Looking does not spend it. */
export async function invitedEmail(token: unknown): Promise<string | null> {
  if (typeof token !== 'string') return null;
  return (await inviteeOf((await requestRuntime()).store, token).catch(failPage))?.name ?? null;
}

/** There is no runtime while Next builds, so the page must wait for a request. */
async function requestRuntime(): Promise<Runtime> {
  await connection();
  return runtime();
}
