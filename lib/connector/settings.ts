import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';

type Credential = { token: string } | { clientId: string; clientSecret: string };

export interface UpstreamSettings {
  /** An origin, without a closing slash. */
  url: string;
  /** Null for an open-source server that asks for none. */
  credential: Credential | null;
  /** Whether changes are sent, and not only handed over as SQL. */
  write: boolean;
  /** How many requests may be under way at once. */
  parallel: number;
  /** How long one request may take. */
  timeoutMs: number;
  /** The first wait before a request is sent again. Each further one is twice as long. */
  retryMs: number;
}

const RETRY_MS = 500;
const URL_ADVICE =
  'must be an address with no path, such as https://example.cloud.databricks.com, and begin with https:// unless it is on loopback';

/** An address copied from the browser ends in `?o=` and the workspace's id, which says nothing that the host does not. */
function isSafeOrigin(text: string): boolean {
  const { protocol, hostname, username, password, pathname } = new URL(text);
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return (protocol === 'https:' || isLoopback) && username + password === '' && pathname === '/';
}

function count(max: number): z.ZodType<number> {
  const advice = `must be a whole number from 1 to ${max}`;
  return z.string().regex(/^\d+$/, advice).transform(Number).pipe(z.number().min(1, advice).max(max, advice));
}

/** Anything else would make `fetch` throw an error that quotes the header. */
const secret = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, 'must hold only ASCII letters, digits and punctuation');

const variables = z.object({
  GRANTLINE_UPSTREAM_URL: z
    .url({ protocol: /^https?$/, error: URL_ADVICE, abort: true })
    .refine(isSafeOrigin, URL_ADVICE)
    .transform((url) => new URL(url).origin)
    .optional(),
  GRANTLINE_UPSTREAM_TOKEN: secret.optional(),
  GRANTLINE_UPSTREAM_CLIENT_ID: secret.optional(),
  GRANTLINE_UPSTREAM_CLIENT_SECRET: secret.optional(),
  GRANTLINE_UPSTREAM_WRITE: z.enum(['true', 'false'], 'must be true or false').optional(),
  GRANTLINE_UPSTREAM_PARALLEL: count(64).default(8),
  GRANTLINE_UPSTREAM_TIMEOUT: count(600).default(30),
});

function credentialIn(data: z.output<typeof variables>): Credential | null {
  const {
    GRANTLINE_UPSTREAM_TOKEN: token,
    GRANTLINE_UPSTREAM_CLIENT_ID: clientId,
    GRANTLINE_UPSTREAM_CLIENT_SECRET: clientSecret,
  } = data;
  if (!clientId && !clientSecret) return token ? { token } : null;
  const names = 'GRANTLINE_UPSTREAM_CLIENT_ID and GRANTLINE_UPSTREAM_CLIENT_SECRET';
  if (token) fail('INVALID', `Set GRANTLINE_UPSTREAM_TOKEN, or else ${names}, and not both.`);
  return clientId && clientSecret ? { clientId, clientSecret } : fail('INVALID', `${names} must be set together.`);
}

/** Undefined when no upstream is named. An empty variable counts as unset, and no message quotes a value. */
export function upstreamSettings(env: Record<string, string | undefined>): UpstreamSettings | undefined {
  const { data, error } = variables.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!data) fail('INVALID', error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join('\n'));
  const credential = credentialIn(data);
  const write = data.GRANTLINE_UPSTREAM_WRITE === 'true';
  if (data.GRANTLINE_UPSTREAM_URL === undefined) {
    if (credential || write) fail('INVALID', 'GRANTLINE_UPSTREAM_URL must be set with the other upstream settings.');
    return undefined;
  }
  return {
    url: data.GRANTLINE_UPSTREAM_URL,
    credential,
    write,
    parallel: data.GRANTLINE_UPSTREAM_PARALLEL,
    timeoutMs: data.GRANTLINE_UPSTREAM_TIMEOUT * 1000,
    retryMs: RETRY_MS,
  };
}
