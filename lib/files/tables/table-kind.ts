import type { FactRow, Origin } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { validName } from '@/lib/evaluator/names';
import { isPrivilege, sqlSpelling } from '@/lib/evaluator/privileges';
import { partsOfValue } from '@/lib/sql/literals';

/** A column's usual name, and then any others. */
export type ColumnNames = readonly [string, ...string[]];

/** A kind of table, known by its header. */
export interface TableKind {
  title: string;
  /** The columns that it needs. */
  columns: readonly ColumnNames[];
  optional?: readonly ColumnNames[];
  /** A header with one of these is not of this kind, whatever else it has. */
  without?: readonly string[];
  /** `cells` are trimmed, and in the order of `columns` and then `optional`. That of an absent column is empty. */
  factsOf(cells: readonly string[], origin: Origin): FactRow[];
  /** Tells a row that has strayed above the header from a title. */
  looksLikeRow(cells: readonly string[]): boolean;
}

/** Databricks writes an absent value as `null`. */
export function isEmpty(cell: string): boolean {
  return cell === '' || cell === 'null';
}

export function given(cell: string): string | undefined {
  return isEmpty(cell) ? undefined : cell;
}

export function filled(cell: string, column: string): string {
  return given(cell) ?? fail('INVALID', `The column ${column} is empty.`);
}

export function namesPrivilege(cell: string): boolean {
  return isPrivilege(sqlSpelling(cell));
}

/** A million rows hold a few dozen keywords, which are then spelled out once and kept in memory once. */
const keywords = new Map<string, string>();
const MAX_KEYWORDS_KEPT = 1000;

/** A privilege or a kind, whether or not we know it. */
export function keywordIn(cell: string, column: string): string {
  const known = keywords.get(cell);
  if (known) return known;
  const keyword = sqlSpelling(filled(cell, column));
  if (!/^[A-Z][A-Z0-9 ]{0,254}$/.test(keyword))
    fail('INVALID', `The column ${column} takes one keyword a row, unlike '${cell.slice(0, 255)}'.`);
  if (keywords.size < MAX_KEYWORDS_KEPT && cell.length === keyword.length) keywords.set(cell, keyword);
  return keyword;
}

/** A name that has no parts. */
export function unquoted(cell: string): string {
  return /^`.*`$/.test(cell) ? partsOfValue(cell).join('.') : cell;
}

/** A no-break space comes of copying from a web page. Only in backticks is it taken as meant. */
export function principalIn(cell: string, column: string): string {
  return cell.startsWith('`') ? unquoted(cell) : filled(cell, column).replaceAll('\u00a0', ' ');
}

export function objectNameIn(cell: string, column: string): string {
  return storedName(filled(cell, column).includes('`') ? partsOfValue(cell) : cell.split('.'));
}

export function storedName(parts: readonly string[]): string {
  return parts.map(validName).join('.');
}

/** The full name of an object whose parts are in the first cells. */
export function nameInCells(cells: readonly string[], keys: readonly string[]): string {
  return storedName(keys.map((key, level) => unquoted(filled(cells[level] ?? '', key))));
}
