import { KINDS } from '@/lib/evaluator/kinds';
import { quoteName, type ObjectRef } from '@/lib/evaluator/names';
import { wordSet } from './keywords';
import { inBackticks, quoteText } from './literals';

/** Words that could be read as part of the statement where a name stands alone. */
const NEEDS_QUOTES =
  wordSet(`${KINDS.join(' ')} DATABASE SERVER STREAMING COLUMN GOVERNED USER GROUP ON TO FROM IS IF AS
  ALL ANY CONSTRAINT CHECK UNIQUE PRIMARY FOREIGN EXTENDED FORMATTED SELECT CASE BEGIN END HISTORY DETAIL QUERY`);

function printParts(parts: readonly string[]): string {
  // Backticks have no escape for `${`, and text has.
  if (parts.some((part) => part.includes('${'))) return `IDENTIFIER(${quoteText(parts.map(inBackticks).join('.'))})`;
  const quote = parts.length === 1 && NEEDS_QUOTES.has(parts.join().toUpperCase()) ? inBackticks : quoteName;
  return parts.map(quote).join('.');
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
