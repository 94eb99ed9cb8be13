import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { connection } from 'next/server';
import { cache } from 'react';
import type { Persona } from '@/lib/auth/demo-sign-in';
import { inviteeOf } from '@/lib/auth/invitations';
import { isSetUp, isSetUpLink } from '@/lib/auth/set-up';
import { isGrantlineError } from '@/lib/evaluator/errors';
import type { Caller } from '@/lib/gate/gate';
import { PATH_HEADER, runtime, type Runtime } from '@/lib/server/runtime';
import { sessionCaller } from './callers';
import { signInPath } from './return-path';

/** Null for a stranger or a deactivated user. Looked up once in a request. */
export const currentCaller = cache(async (): Promise<Caller | null> => {
  try {
    return await sessionCaller(await headers());
  } catch (error) {
    if (isGrantlineError(error) && error.code === 'UNAUTHENTICATED') return null;
    throw error;
  }
});

/** Every page calls this itself: a layout does not run again when the router moves between its pages. */
export async function requireCaller(): Promise<Caller> {
  return (await currentCaller()) ?? redirect(signInPath((await headers()).get(PATH_HEADER)));
}

/** What the sign-in page needs. There are personas only in the demo. */
export async function entrance(): Promise<{ isSetUp: boolean; personas: readonly Persona[] }> {
  const { store, demo } = await requestRuntime();
  return { isSetUp: await isSetUp(store), personas: demo?.personas ?? [] };
}

export async function isUsableSetUpLink(token: unknown): Promise<boolean> {
  return typeof token === 'string' && isSetUpLink((await requestRuntime()).store, token);
}

/** Null unless the link can be used now. Looking does not spend it. */
export async function invitedEmail(token: unknown): Promise<string | null> {
  if (typeof token !== 'string') return null;
  return (await inviteeOf((await requestRuntime()).store, token))?.name ?? null;
}

/** There is no runtime while Next builds, so the page must wait for a request. */
async function requestRuntime(): Promise<Runtime> {
  await connection();
  return runtime();
}
