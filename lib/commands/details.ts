import { z } from 'zod';
import type { Detail } from '@/lib/evaluator/facts';

export const MAX_TEXT_LENGTH = 65_535;

/** PostgreSQL cannot store a NUL, and neither database half of a surrogate pair. */
export function storableText(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .regex(/^[^\0\p{Surrogate}]*$/u, 'Holds a character that cannot be stored');
}

export const text = storableText(MAX_TEXT_LENGTH);

/** A list and not an object, so that a key such as `__proto__` stays text. */
export const pairs = z.array(z.strictObject({ key: storableText(255).min(1), value: text }));
export type Pair = z.infer<typeof pairs>[number];

export const columnInput = z.strictObject({
  name: storableText(255).min(1),
  /** As written in SQL; empty where a view's column list gives none. */
  type: text,
  comment: text.optional(),
  /** The masking function, as written. */
  mask: text.optional(),
});
export type Column = z.infer<typeof columnInput> & { tags?: Pair[] };

interface ModelVersion {
  version: number;
  createdAt: number;
  comment?: string;
  tags?: Pair[];
  /** It stays in the list, so that its number is never given out again. */
  dropped?: true;
}

export interface ModelAlias {
  alias: string;
  version: number;
}

/** By way of a `Map`, since `z.record` drops the key `__proto__` without a word. */
export const textMap = z
  .preprocess(
    (given) => (given && typeof given === 'object' && !Array.isArray(given) ? new Map(Object.entries(given)) : given),
    z.map(storableText(255), text, 'Invalid input: expected an object'),
  )
  .transform((entries) => Object.fromEntries(entries));

export const attribute = z.union([text, z.array(text).max(10_000), textMap]);
export type Attribute = z.infer<typeof attribute>;

export const ALLOWLIST_TYPES = ['INIT SCRIPT', 'JAR', 'MAVEN'] as const;
export const allowlistEntry = z.strictObject({ type: z.enum(ALLOWLIST_TYPES), value: storableText(2048).min(1) });
export type AllowlistEntry = z.infer<typeof allowlistEntry>;

/** How requests for an object, and for all in it, are handled. */
export const requestPolicy = z.strictObject({
  /** The longest that requested access may last. */
  maxDays: z.int().min(1).max(3650).nullable(),
  /** Each part takes two different approvers. */
  twoApprovers: z.boolean(),
  /** Who else is told of new requests: e-mail addresses, and the ids of registered webhooks. */
  emails: z.array(z.email({ pattern: z.regexes.unicodeEmail }).max(255)).max(10),
  webhooks: z.array(storableText(64)).max(10),
});
export type RequestPolicy = z.infer<typeof requestPolicy>;

export interface DetailSections {
  policy: RequestPolicy;
  comment: string;
  tags: Pair[];
  columns: Column[];
  /** The query of a view, or the signature and body of a routine. */
  definition: string;
  /** Descriptive fields, such as a connection's type and host. Never a secret. */
  properties: Pair[];
  rowFilter: string;
  versions: ModelVersion[];
  aliases: ModelAlias[];
  /** What a REST client sets and reads back, such as a catalog's `properties`, by the name of its field. */
  attributes: Record<string, Attribute>;
  notebooks: string[];
  allowlist: AllowlistEntry[];
}
export type Details = Partial<DetailSections>;

/** Fetches every stored section of these securables. */
export type DetailReader = (securableIds: readonly number[]) => Promise<Detail[]>;

export function decodeDetails(rows: Iterable<Detail>): Details {
  return Object.fromEntries(Array.from(rows, (row) => [row.section, JSON.parse(row.value)]));
}
