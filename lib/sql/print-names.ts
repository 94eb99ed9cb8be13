import { KINDS } from '@/lib/evaluator/kinds';
import { quoteName, type ObjectRef } from '@/lib/evaluator/names';
import { wordSet } from './keywords';
import { inBackticks, quoteText } from './literals';

/** Words that could be read as part of the statement where a name stands alone. */
const NEEDS_QUOTES =
  wordSet(`${KINDS.join(' ')} DATABASE SERVER STREAMING COLUMN GOVERNED USER GROUP ON TO FROM IS IF AS
  ALL ANY CONSTRAINT CHECK UNIQUE PRIMARY FOREIGN EXTENDED FORMATTED SELECT CASE BEGIN END HISTORY DETAIL QUERY`);

/** A name with every part in backticks. */
export function printQuoted(parts: readonly string[]): string {
  const quoted = parts.map(inBackticks).join('.');
  // Backticks have no escape for `${`, and text has.
  return quoted.includes('${') ? `IDENTIFIER(${quoteText(quoted)})` : quoted;
}

function printParts(parts: readonly string[]): string {
  const isKeyword = parts.length === 1 && NEEDS_QUOTES.has(parts.join().toUpperCase());
  return isKeyword || parts.some((part) => part.includes('${')) ? printQuoted(parts) : parts.map(quoteName).join('.');
}

/** An import may bring any text as a privilege or a kind. */
export function isPlainWords(text: string): boolean {
  return /^(?!.*\b(ON|TO|FROM)\b)[A-Z][A-Z\d ]*$/.test(text);
}

export function printPrivileges(privileges: readonly string[]): string {
  return privileges.map((privilege) => (isPlainWords(privilege) ? privilege : printQuoted([privilege]))).join(', ');
}

/** An object's dotted name. */
export function printName(name: string): string {
  return printParts(name.split('.'));
}

/** A principal, column or workspace, whose periods are its own. */
export function printSimpleName(name: string): string {
  return printParts([name]);
}

/** Databricks has no word of its own for a metric view. */
export function printKind(kind: string): string {
  return kind === 'METRIC VIEW' ? 'VIEW' : kind;
}

export function printSecurable({ kind, name }: ObjectRef): string {
  return kind === 'METASTORE' ? kind : `${printKind(kind)} ${printName(name)}`;
}

export type Piece = string | false | null | undefined;

/** The pieces that are there, with spaces between. */
export function spaced(...pieces: Piece[]): string {
  return pieces.filter(Boolean).join(' ');
}

export function bracketed<Item>(items: readonly Item[], print: (item: Item) => string): string {
  return `(${items.map((item) => print(item)).join(', ')})`;
}

/** `KEYWORD 'text'`, if there is any text to give. */
export function textClause(keyword: string, text: string | undefined): Piece {
  return text !== undefined && `${keyword} ${quoteText(text)}`;
}
