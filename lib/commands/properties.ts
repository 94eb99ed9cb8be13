import type { Pair } from './details';

/** Only these are kept. A list of secrets to drop would let through the first one that nobody had thought of. */
const DESCRIPTIVE_KEYS: ReadonlySet<string> = new Set([
  'type',
  'host',
  'port',
  'database',
  'warehouse',
  'sfwarehouse',
  'project',
  'projectid',
  'region',
  'cloud',
  'identity',
  'system',
  'entity',
  'organization',
]);

/** A plain word, name or address. What holds a user's password, a query or several settings is none of those. */
const PLAIN_VALUE = /^[\p{L}\p{N} ._-]+(:\d+)?$/u;
const CLOUD_IDENTITY = /^(arn:[\w+=,.@:/-]+|[\w.-]+@[\w.-]+|\/subscriptions\/[\w./-]+)$/;

/** What describes a connection, credential or outside system, without anything that could be a secret. */
export function descriptiveProperties(properties: readonly Pair[]): Pair[] {
  const kept = new Map<string, string>();
  for (const { key: typed, value } of properties) {
    const key = typed.toLowerCase();
    const isPlain = PLAIN_VALUE.test(value) || (key === 'identity' && CLOUD_IDENTITY.test(value));
    if (DESCRIPTIVE_KEYS.has(key) && isPlain && !kept.has(key)) kept.set(key, value);
  }
  return Array.from(kept, ([key, value]) => ({ key, value }));
}
