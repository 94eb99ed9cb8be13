'use server';

import { z } from 'zod';
import { requirePasswords } from '@/lib/auth/auth';
import * as demo from '@/lib/auth/demo-sign-in';
import * as inputs from '@/lib/auth/inputs';
import * as invitations from '@/lib/auth/invitations';
import * as firstAdmin from '@/lib/auth/set-up';
import * as passwords from '@/lib/auth/sign-in';
import * as tokens from '@/lib/auth/tokens';
import { action, publicAction, withVisit } from '@/lib/http/action';
import { runtime } from '@/lib/server/runtime';

export const signIn = publicAction(inputs.signInInput, passwords.signIn);

export const signInAsPersona = publicAction(inputs.emailInput, (visit, { email }) =>
  demo.signInAsPersona(visit, runtime().demo, email),
);

export const setUp = publicAction(inputs.setUpInput, firstAdmin.setUp);

export const acceptInvitation = publicAction(inputs.acceptInvitationInput, invitations.acceptInvitation);

export const signOut = publicAction(z.strictObject({}), passwords.signOut);

export const changePassword = action(inputs.changePasswordInput, (caller, input) =>
  withVisit((visit) => passwords.changePassword(visit, caller, input)),
);

export const invite = action(inputs.emailInput, async (caller, { email }) => {
  requirePasswords(runtime());
  const { path, ...invitation } = await invitations.invite(caller, email);
  return { ...invitation, url: runtime().url + path };
});

export const createToken = action(inputs.createTokenInput, tokens.createToken);

export const listTokens = action(inputs.listTokensInput, tokens.listTokens);

export const revokeToken = action(inputs.revokeTokenInput, (caller, { id }) => tokens.revokeToken(caller, id));
