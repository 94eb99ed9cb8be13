import type { FactRow, Origin } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { validName } from '@/lib/evaluator/names';
import { sqlSpelling } from '@/lib/evaluator/privileges';
import { partsOfValue } from '@/lib/sql/literals';

/** A kind of table, known by its header. */
export interface TableKind {
  title: string;
  /** The columns that it needs, each with its usual name first and then any others. */
  columns: readonly (readonly [string, ...string[]])[];
  /** `cells` are trimmed, and in the order of `columns`. */
  factOf(cells: readonly string[], origin: Origin): FactRow;
  /** Tells a row that has strayed above the header from a title. */
  looksLikeRow(cells: readonly string[]): boolean;
}

/** Databricks writes an absent value as `null`. */
export function isEmpty(cell: string): boolean {
  return cell === '' || cell === 'null';
}

export function filled(cell: string, column: string): string {
  return isEmpty(cell) ? fail('INVALID', `The column ${column} is empty.`) : cell;
}

/** A privilege or a kind, whether or not we know it. */
export function keywordIn(cell: string, column: string): string {
  const keyword = sqlSpelling(filled(cell, column));
  if (/^[A-Z][A-Z0-9 ]{0,254}$/.test(keyword)) return keyword;
  return fail('INVALID', `The column ${column} takes one keyword a row, unlike '${cell.slice(0, 255)}'.`);
}

/** A no-break space comes of copying from a web page. Only in backticks is it taken as meant. */
export function principalIn(cell: string, column: string): string {
  return /^`.*`$/.test(cell) ? partsOfValue(cell).join('.') : filled(cell, column).replaceAll('\u00a0', ' ');
}

export function objectNameIn(cell: string, column: string): string {
  const parts = filled(cell, column).includes('`') ? partsOfValue(cell) : cell.split('.');
  return parts.map(validName).join('.');
}
