import { KINDS, kindsNamedBy, rulesOf } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import { partsOfValue } from '@/lib/sql/literals';

/** What can stand at the cursor. */
export type Wanted =
  | { what: 'keywords' | 'privileges' | 'principals' | 'informationViews' }
  /** Without `parent`, what lies directly in the metastore. */
  | { what: 'objects'; parent?: ObjectRef; kinds?: readonly string[]; orKinds?: true };

export const KIND_WORDS: readonly string[] = [...KINDS, 'DATABASE', 'CREDENTIAL'].sort((a, b) => b.length - a.length);

const PART = '(?:`(?:[^`]|``)*`|\\w+)';
const QUALIFIERS = new RegExp(`(?<![\\w.\`])(${PART}(?:\\.${PART})?)\\.$`);
const COMMENTS_AND_TEXT = /(`[^`]*`)|--.*|\/\*[^]*?\*\/|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/g;

/** The name that is being typed at the end of `before`, with its opening backtick if it has one. */
export function typedName(before: string): string {
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const isQuoted = line.split('`').length % 2 === 0;
  return isQuoted ? line.slice(line.lastIndexOf('`')) : (/\w*$/.exec(line)?.[0] ?? '');
}

/** `before` is the script up to the name that is being typed. */
export function wantedAfter(before: string): Wanted {
  const code = before.replace(
    COMMENTS_AND_TEXT,
    (found, name?: string) => name ?? (found.startsWith('-- COMMAND') ? ';' : ' '),
  );
  const statement = code.slice(code.lastIndexOf(';') + 1);
  const qualifiers = QUALIFIERS.exec(statement);
  const words = ` ${statement.slice(0, qualifiers?.index).toUpperCase().trim().replace(/\s+/g, ' ')}`;
  const kind = KIND_WORDS.find((word) => words.endsWith(` ${word}`));
  if (qualifiers) return within(partsOfValue(qualifiers[1] as string), kind);

  const isGrant = /^ (GRANT|REVOKE)\b/.test(words);
  if (isGrant && !/ ON\b/.test(words)) return { what: /(GRANT|REVOKE|,)$/.test(words) ? 'privileges' : 'keywords' };
  const namesPrincipal = isGrant ? / (TO|FROM)$/ : /( OWNER TO|(?<! CREATE) (USER|GROUP|SERVICE PRINCIPAL))$/;
  if (namesPrincipal.test(words)) return { what: 'principals' };
  if (kind && kind !== 'METASTORE' && !(isGrant && / ON .*\..*$/.test(words) && kind !== 'RECIPIENT')) {
    const kinds = kindsNamedBy(kind);
    return { what: 'objects', kinds: rulesOf(kinds[0] as string).parent === 'METASTORE' ? kinds : ['CATALOG'] };
  }
  if (words.endsWith(' ON')) return { what: 'objects', kinds: ['CATALOG'], orKinds: true };
  return / (FROM|JOIN|IN)$/.test(words) ? { what: 'objects', kinds: ['CATALOG'] } : { what: 'keywords' };
}

function within(parts: readonly string[], kind: string | undefined): Wanted {
  if (parts.at(-1)?.toLowerCase() === 'information_schema') return { what: 'informationViews' };
  const name = parts.join('.');
  if (parts.length === 1) return { what: 'objects', parent: { kind: 'CATALOG', name } };
  return { what: 'objects', parent: { kind: 'SCHEMA', name }, ...(kind && { kinds: kindsNamedBy(kind) }) };
}
