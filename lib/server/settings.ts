import { resolve } from 'node:path';
import { z } from 'zod';
import type { OidcSettings } from '@/lib/auth/oidc/provider';
import { upstreamSettings, type UpstreamSettings } from '@/lib/connector/settings';
import { fail } from '@/lib/evaluator/errors';
import type { MailSettings } from '@/lib/notifications/outlets';
import type { DatabaseLocation } from '@/lib/store/db';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export interface Settings extends DatabaseLocation {
  host: string;
  /** 0 takes any free port. */
  port: number;
  /** The public address as it was set; see `publicUrl`. */
  url?: string;
  admin?: string;
  secret?: string;
  /** How many reverse proxies stand before the server. */
  proxies: number;
  mail?: MailSettings;
  allowPrivateWebhooks: boolean;
  oidc?: OidcSettings;
  passwordsOff: boolean;
  upstream?: UpstreamSettings;
  logLevel?: (typeof LOG_LEVELS)[number];
  metricsToken?: string;
  /** For one principal on this server. */
  callsPerSecond: number;
}

function wholeNumber(min: number, max: number): z.ZodType<number> {
  const advice = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, advice).transform(Number).pipe(z.number().min(min, advice).max(max, advice));
}

const ORIGIN_ADVICE = 'must be an address with no path, such as https://grantline.example.com';
const SMTP_ADVICE =
  'must be like smtp://USER:PASSWORD@HOST:587 or smtps://HOST, with the user and password percent-encoded';

/** A `/`, `?` or `#` left as it is in a password would end the host early. */
function isWholeSmtpUrl(text: string): boolean {
  const { hostname, pathname, search, hash } = new URL(text);
  return hostname !== '' && !(pathname + search + hash).includes('@');
}

const ISSUER_ADVICE =
  "must be the provider's issuer, with no query and no /.well-known/, and begin with https:// unless it is on loopback";

function isIssuer(text: string): boolean {
  const { protocol, hostname, href, origin, pathname } = new URL(text);
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  // Given a discovery document's own address, the library would not check whose it is.
  return (protocol === 'https:' || isLoopback) && href === origin + pathname && !pathname.includes('/.well-known/');
}

const DOMAINS_ADVICE = 'must be e-mail domains with commas between them, such as example.com,example.org';

const flag = z.enum(['true', 'false'], 'must be true or false');
const email = z.email({ pattern: z.regexes.unicodeEmail, error: 'must be an e-mail address' });

const variables = z.object({
  GRANTLINE_DATA_DIR: z.string().default('.grantline'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must begin with postgresql://; unset it to use SQLite')
    .optional(),
  GRANTLINE_HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(3000),
  GRANTLINE_URL: z
    .url({ protocol: /^https?$/, error: ORIGIN_ADVICE, abort: true })
    .refine((url) => new URL(url).href === `${new URL(url).origin}/`, ORIGIN_ADVICE)
    .transform((url) => new URL(url).origin)
    .optional(),
  GRANTLINE_ADMIN: email.toLowerCase().optional(),
  GRANTLINE_SECRET: z.string().min(32, 'must have at least 32 characters').optional(),
  GRANTLINE_PROXIES: wholeNumber(0, 10).default(0),
  GRANTLINE_SMTP_URL: z
    .url({ protocol: /^smtps?$/, error: SMTP_ADVICE, abort: true })
    .refine(isWholeSmtpUrl, SMTP_ADVICE)
    .optional(),
  GRANTLINE_MAIL_FROM: email.optional(),
  GRANTLINE_WEBHOOKS_ALLOW_PRIVATE: flag.optional(),
  GRANTLINE_OIDC_ISSUER: z
    .url({ protocol: /^https?$/, error: ISSUER_ADVICE, abort: true })
    .refine(isIssuer, ISSUER_ADVICE)
    .optional(),
  GRANTLINE_OIDC_CLIENT_ID: z.string().optional(),
  GRANTLINE_OIDC_CLIENT_SECRET: z.string().optional(),
  GRANTLINE_OIDC_TRUSTED_DOMAINS: z
    .string()
    .transform((list) =>
      list
        .toLowerCase()
        .split(',')
        .map((domain) => domain.trim()),
    )
    .refine((domains) => domains.every((domain) => z.regexes.domain.test(domain)), DOMAINS_ADVICE)
    .optional(),
  GRANTLINE_PASSWORDS: flag.optional(),
  GRANTLINE_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).optional(),
  GRANTLINE_METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, 'must have at least 16 characters of ASCII, and no space')
    .optional(),
  GRANTLINE_RATE_LIMIT: wholeNumber(1, 1_000_000).default(20_000),
});

/** An empty variable counts as unset. No message quotes a value, since some hold secrets. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const { data, error } = variables.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!data) fail('INVALID', error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join('\n'));
  if (data.GRANTLINE_PROXIES > 0 && !data.GRANTLINE_URL) {
    fail('INVALID', "GRANTLINE_URL must be set to the proxy's public address when GRANTLINE_PROXIES is set.");
  }
  return {
    dataDir: resolve(data.GRANTLINE_DATA_DIR),
    databaseUrl: data.DATABASE_URL,
    host: data.GRANTLINE_HOST,
    port: data.PORT,
    url: data.GRANTLINE_URL,
    admin: data.GRANTLINE_ADMIN,
    secret: data.GRANTLINE_SECRET,
    proxies: data.GRANTLINE_PROXIES,
    mail: mailSettings(data.GRANTLINE_SMTP_URL, data.GRANTLINE_MAIL_FROM),
    allowPrivateWebhooks: data.GRANTLINE_WEBHOOKS_ALLOW_PRIVATE === 'true',
    oidc: oidcSettings(data),
    passwordsOff: data.GRANTLINE_PASSWORDS === 'false',
    upstream: upstreamSettings(env),
    logLevel: data.GRANTLINE_LOG_LEVEL,
    metricsToken: data.GRANTLINE_METRICS_TOKEN,
    callsPerSecond: data.GRANTLINE_RATE_LIMIT,
  };
}

function oidcSettings(data: z.output<typeof variables>): OidcSettings | undefined {
  const {
    GRANTLINE_OIDC_ISSUER: issuer,
    GRANTLINE_OIDC_CLIENT_ID: clientId,
    GRANTLINE_OIDC_CLIENT_SECRET: clientSecret,
    GRANTLINE_OIDC_TRUSTED_DOMAINS: trustedDomains = [],
  } = data;
  if (issuer && clientId && clientSecret) return { issuer, clientId, clientSecret, trustedDomains };
  const names = 'GRANTLINE_OIDC_ISSUER, GRANTLINE_OIDC_CLIENT_ID and GRANTLINE_OIDC_CLIENT_SECRET';
  if (issuer || clientId || clientSecret) fail('INVALID', `${names} must be set together.`);
  if (data.GRANTLINE_PASSWORDS === 'false') {
    fail('INVALID', `GRANTLINE_PASSWORDS must stay true until ${names} are set, or nobody could sign in.`);
  }
  return undefined;
}

function mailSettings(smtpUrl: string | undefined, from: string | undefined): MailSettings | undefined {
  if (smtpUrl === undefined) return undefined;
  return { smtpUrl, from: from ?? fail('INVALID', 'GRANTLINE_MAIL_FROM must be set when GRANTLINE_SMTP_URL is.') };
}

/** Where people reach the server, without a closing slash. */
export function publicUrl({ url, host, port }: Settings): string {
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return url ?? `http://${name}:${port}`;
}
