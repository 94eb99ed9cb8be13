// Safe to import in the browser.
import { z } from 'zod';
import { storableText } from '@/lib/commands/details';

export const MIN_PASSWORD_LENGTH = 10;
export const MAX_PASSWORD_LENGTH = 128;
export const DEFAULT_TOKEN_DAYS = 90;
export const MAX_TOKEN_DAYS = 730;

const email = storableText(255).trim().toLowerCase().min(1, 'Enter an e-mail address');
const principal = storableText(255).min(1);
const linkToken = z.string().max(255);
const password = z.string().max(MAX_PASSWORD_LENGTH, `A password has at most ${MAX_PASSWORD_LENGTH} characters`);
const newPassword = password.min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters`);

export const emailInput = z.strictObject({ email });
export const signInInput = z.strictObject({ email, password });
export const setUpInput = z.strictObject({ token: linkToken, email, password: newPassword });
export const acceptInvitationInput = z.strictObject({ token: linkToken, password: newPassword });
export const changePasswordInput = z.strictObject({ currentPassword: password, newPassword });

export const createTokenInput = z.strictObject({
  /** The caller, when absent. */
  principal: principal.optional(),
  label: storableText(255).trim().min(1, 'Say what the token is for'),
  days: z.int().min(1).max(MAX_TOKEN_DAYS).default(DEFAULT_TOKEN_DAYS),
});
export const listTokensInput = z.strictObject({
  /** The caller, when absent. */
  principal: principal.optional(),
  everyone: z.boolean().optional(),
  cursor: z.uuid().optional(),
  limit: z.int().min(1).max(1000).default(50),
});
export const revokeTokenInput = z.strictObject({ id: z.uuid() });
