import { fail } from '@/lib/evaluator/errors';
import { listInWords } from '@/lib/evaluator/words';
import { MEMBERS } from './members';
import { OBJECT_VIEWS } from './object-views';
import { PRIVILEGE_VIEWS } from './privilege-views';
import { SHARE_GRANTS, SHOW_GRANTS } from './show-grants';
import type { ColumnNames, TableKind } from './table-kind';

/** Every kind of table that can be imported. */
const TABLE_KINDS: readonly TableKind[] = [SHOW_GRANTS, SHARE_GRANTS, MEMBERS, ...PRIVILEGE_VIEWS, ...OBJECT_VIEWS];

export const KNOWN_HEADERS =
  'A table is SHOW GRANTS output (Principal, ActionType, ObjectType, ObjectKey), group members (group, member), or one of the views of the information schema that the Import page lists.';

/** What a header says of the rows below it. */
export interface Layout {
  kind: TableKind;
  /** Where each of the kind's columns is, and then each optional one: -1 if it is absent. */
  positions: number[];
  width: number;
}

/** `ActionType`, `action_type` and `Action Type` are one name. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

const NEEDED_NAMES = new Set(TABLE_KINDS.flatMap(({ columns }) => columns.flat().map(plain)));
/** Not by Unicode classes, with which the pattern takes a tenth of a second to compile. */
const FILLER = '[^a-z0-9]*';
/** A first test, since every row is tried and most fail at their first letters. */
const LIKE_COLUMN_NAME = new RegExp(
  `^${FILLER}(?:${[...NEEDED_NAMES].map((name) => [...name].join(FILLER)).join('|')})${FILLER}$`,
  'i',
);

export function isColumnName(cell: string): boolean {
  return LIKE_COLUMN_NAME.test(cell) && NEEDED_NAMES.has(plain(cell));
}

/** Every cell of the header that names the column. */
function positionsOf(names: ColumnNames, header: readonly string[]): number[] {
  const wanted = names.map(plain);
  return header.flatMap((cell, at) => (wanted.includes(cell) ? at : []));
}

/** The kinds that the header does not rule out, each with the columns that it lacks. */
function candidatesFor(header: readonly string[]): { kind: TableKind; missing: string[] }[] {
  return TABLE_KINDS.filter(({ without = [] }) => !without.some((name) => header.includes(plain(name)))).map(
    (kind) => ({
      kind,
      missing: kind.columns.filter((names) => positionsOf(names, header).length === 0).map(([name]) => name),
    }),
  );
}

/** Undefined unless the cells are a header that we know. */
export function layoutOf(cells: readonly string[]): Layout | undefined {
  if (cells.filter(isColumnName).length < 2) return undefined;
  const header = cells.map(plain);
  const [kind, rival] = candidatesFor(header).flatMap((each) => (each.missing.length === 0 ? each.kind : []));
  if (!kind) return undefined;
  if (rival) fail('INVALID', `This header fits both ${kind.title} and ${rival.title}. Keep the columns of one.`);
  const positions = [...kind.columns, ...(kind.optional ?? [])].map((names) => {
    const [position = -1, again] = positionsOf(names, header);
    return again === undefined ? position : fail('INVALID', `The header has the column ${names[0]} twice. Keep one.`);
  });
  return { kind, positions, width: cells.length };
}

/** What the cells lack to be a header, if they are more than half of one. */
export function lackOf(cells: readonly string[]): string | undefined {
  const found = ({ kind, missing }: ReturnType<typeof candidatesFor>[number]): number =>
    kind.columns.length - missing.length;
  const [nearest] = candidatesFor(cells.map(plain))
    .filter((candidate) => found(candidate) > candidate.missing.length)
    .sort((a, b) => found(b) - b.missing.length - found(a) + a.missing.length || a.missing.length - b.missing.length);
  return nearest && `The header of ${nearest.kind.title} lacks ${listInWords(nearest.missing)}.`;
}
