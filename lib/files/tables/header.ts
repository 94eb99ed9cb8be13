import { fail } from '@/lib/evaluator/errors';
import { listInWords } from '@/lib/evaluator/words';
import { MEMBERS } from './members';
import { SHARE_GRANTS, SHOW_GRANTS } from './show-grants';
import type { TableKind } from './table-kind';

/** Every kind of table that can be imported. */
const TABLE_KINDS: readonly TableKind[] = [SHOW_GRANTS, SHARE_GRANTS, MEMBERS];

/** What a header says of the rows below it. */
export interface Layout {
  kind: TableKind;
  /** Where each of the kind's columns is. */
  positions: number[];
  width: number;
}

/** `ActionType`, `action_type` and `Action Type` are one name. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

const COLUMN_NAMES = new Set(TABLE_KINDS.flatMap(({ columns }) => columns.flat().map(plain)));

export function isColumnName(cell: string): boolean {
  return COLUMN_NAMES.has(plain(cell));
}

/** For each of the kind's columns, every cell that names it. */
function positionsOf({ columns }: TableKind, cells: readonly string[]): number[][] {
  const header = cells.map(plain);
  return columns.map((names) => header.flatMap((cell, at) => (names.some((name) => plain(name) === cell) ? at : [])));
}

/** Undefined unless the cells are a header that we know. */
export function layoutOf(cells: readonly string[]): Layout | undefined {
  const [kind, rival] = TABLE_KINDS.filter((each) => positionsOf(each, cells).every((found) => found.length > 0));
  if (!kind) return undefined;
  if (rival) fail('INVALID', `This header fits both ${kind.title} and ${rival.title}. Keep the columns of one.`);
  const positions = positionsOf(kind, cells);
  const repeated = kind.columns.find((_, column) => positions[column]?.length !== 1);
  if (repeated) fail('INVALID', `The header has the column ${repeated[0]} twice. Keep one.`);
  return { kind, positions: positions.flat(), width: cells.length };
}

/** What the cells lack to be a header, if they are more than half of one. */
export function lackOf(cells: readonly string[]): string | undefined {
  for (const kind of TABLE_KINDS) {
    const positions = positionsOf(kind, cells);
    const missing = kind.columns.filter((_, column) => positions[column]?.length === 0).map(([name]) => name);
    if (missing.length < kind.columns.length / 2) return `The header of ${kind.title} lacks ${listInWords(missing)}.`;
  }
  return undefined;
}

export function knownHeaders(): string {
  return TABLE_KINDS.map(({ title, columns }) => `${columns.map(([name]) => name).join(', ')} (${title})`).join('; ');
}
