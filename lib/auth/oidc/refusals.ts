/** What the sign-in page says. Its address carries only the key, so no link can put words on that page. */
const REFUSALS = {
  unreachable: 'The identity provider cannot be reached. Try again, or tell whoever runs Grantline.',
  expired: 'That sign-in took too long, or was begun in another tab or browser. Try again.',
  denied: 'The identity provider did not sign you in. Try again, or ask its admin for access to Grantline.',
  failed: "The identity provider's answer could not be accepted. Try again, or tell whoever runs Grantline.",
  unverified:
    'The identity provider has not verified your e-mail address, or does not say so. Verify it there, or tell whoever runs Grantline.',
  unknown: 'Grantline has no user with your e-mail address. Ask an account admin to create one.',
  deactivated: 'Your Grantline account is deactivated. An account admin can activate it.',
  renamed:
    "Your e-mail address was changed before your first single sign-on. Ask whoever runs Grantline to confirm it with 'grantline confirm-address'.",
  taken:
    'The user with your e-mail address is linked to another account at the identity provider. Tell whoever runs Grantline.',
};

export type Reason = keyof typeof REFUSALS;

export interface Refused {
  refused: Reason;
  /** For the operator. Never a secret. */
  detail?: string;
}

export function refusalMessage(key: unknown): string | undefined {
  return Object.entries(REFUSALS).find(([reason]) => reason === key)?.[1];
}
