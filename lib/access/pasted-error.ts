import type { ObjectRef } from '@/lib/evaluator/names';
import { sqlSpelling } from '@/lib/evaluator/privileges';

const LACKS =
  /does not have (?:permission )?([A-Z][A-Z_ ,]*?)(?: privileges?)? on ([A-Z][A-Z_ ]*?) ?(?:'([^']*)'|((?:`(?:[^`]|``)+`\.?)+))/i;
const KIND_WORDS: ReadonlyMap<string, string> = new Map([
  ['ROUTINE', 'FUNCTION'],
  ['ROUTINE OR MODEL', 'FUNCTION'],
  ['REGISTERED MODEL', 'MODEL'],
  ['TABLE OR VIEW', 'TABLE'],
]);
const MAX_PASTED_LENGTH = 5000;

/** The question behind a Databricks error such as "User does not have USE SCHEMA on Schema 'c.s'"; null if it is none. */
export function questionInError(pasted: string): (ObjectRef & { privilege: string }) | null {
  const text = pasted
    .slice(0, MAX_PASTED_LENGTH)
    .replace(/\s+/g, ' ')
    .replace(/[‘’]|\\'/g, "'");
  const [, privileges, kindWords, quoted, backticked] = LACKS.exec(text) ?? [];
  if (!privileges || !kindWords) return null;
  const kind = KIND_WORDS.get(sqlSpelling(kindWords)) ?? sqlSpelling(kindWords);
  const name = (quoted ?? backticked ?? '')
    .replace(/`((?:[^`]|``)+)`/g, (_, part: string) => part.replaceAll('``', '`'))
    .replace(/\.$/, '');
  // Of several, the first is what was asked for, and the rest are what it takes.
  const [privilege = ''] = privileges.split(/,| and | or /i);
  return { privilege: sqlSpelling(privilege), kind, name: kind === 'METASTORE' ? '' : name.toLowerCase() };
}
