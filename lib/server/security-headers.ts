import { randomBytes } from 'node:crypto';

const ALWAYS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  // One-time links carry their secret in the address.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

/** For data, which no browser should take for a page. */
export const DATA_POLICY = "default-src 'none'; frame-ancestors 'none'";

/** Without `includeSubDomains`, since other names are not ours to speak for. */
export function securityHeaders(publicUrl: string): Map<string, string> {
  const hsts = publicUrl.startsWith('https:') && { 'strict-transport-security': 'max-age=31536000' };
  return new Map(Object.entries({ ...ALWAYS, ...hsts }));
}

export function newNonce(): string {
  return randomBytes(16).toString('base64');
}

/** Only scripts that carry this reply's nonce run, and those that they load. Nothing is fetched from another site. */
export function pagePolicy(nonce: string, dev: boolean): string {
  return [
    "default-src 'none'",
    // In development React rebuilds the server's stack traces with eval.
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ''}`,
    // Style attributes cannot carry a nonce, and the toasts' style sheet does not.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}
