import { resolve } from 'node:path';
import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import type { DatabaseLocation } from '@/lib/store/db';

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
}

function wholeNumber(max: number): z.ZodType<number> {
  const advice = `must be a whole number from 0 to ${max}`;
  return z.string().regex(/^\d+$/, advice).transform(Number).pipe(z.number().max(max, advice));
}

const ORIGIN_ADVICE = 'must be an address with no path, such as https://grantline.example.com';

const variables = z.object({
  GRANTLINE_DATA_DIR: z.string().default('.grantline'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must begin with postgresql://; unset it to use SQLite')
    .optional(),
  GRANTLINE_HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(65_535).default(3000),
  GRANTLINE_URL: z
    .url({ protocol: /^https?$/, error: ORIGIN_ADVICE, abort: true })
    .refine((url) => new URL(url).href === `${new URL(url).origin}/`, ORIGIN_ADVICE)
    .transform((url) => new URL(url).origin)
    .optional(),
  GRANTLINE_ADMIN: z
    .email({ pattern: z.regexes.unicodeEmail, error: 'must be an e-mail address' })
    .toLowerCase()
    .optional(),
  GRANTLINE_SECRET: z.string().min(32, 'must have at least 32 characters').optional(),
  GRANTLINE_PROXIES: wholeNumber(10).default(0),
});

/** An empty variable counts as unset. No message quotes a value, since some hold secrets. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const { data, error } = variables.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!data) fail('INVALID', error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join('\n'));
  return {
    dataDir: resolve(data.GRANTLINE_DATA_DIR),
    databaseUrl: data.DATABASE_URL,
    host: data.GRANTLINE_HOST,
    port: data.PORT,
    url: data.GRANTLINE_URL,
    admin: data.GRANTLINE_ADMIN,
    secret: data.GRANTLINE_SECRET,
    proxies: data.GRANTLINE_PROXIES,
  };
}

/** Where people reach the server, without a closing slash. */
export function publicUrl({ url, host, port }: Settings): string {
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return url ?? `http://${name}:${port}`;
}
