import { enforce, refusalToAlter, refusalToDescribe } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Securable } from '@/lib/evaluator/facts';
import { didYouMean, nearest } from '@/lib/evaluator/suggest';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Column } from './details';
import type { Draft } from './draft';
import { enforceAssign } from './governed-tags';
import type { CommandOf } from './schema';
import { requireKind } from './securables';

/** As in Databricks. */
const MAX_COLUMNS = 32_768;

/** Column names keep their case, and are compared without it. */
function tryColumn(columns: readonly Column[], name: string): Column | undefined {
  return columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
}

export function findColumn(columns: readonly Column[], name: string): Column {
  const found = tryColumn(columns, name);
  if (found) return found;
  const hint = didYouMean(nearest(name.toLowerCase(), columns, (column) => column.name.toLowerCase())?.name);
  return fail('NOT_FOUND', `There is no column '${name}'.${hint}`);
}

/** Also keeps the object's `filtered` flag in step with its masks and row filter. */
export async function saveColumns(draft: Draft, securableId: number, columns: Column[]): Promise<void> {
  if (columns.length > MAX_COLUMNS) fail('INVALID', `A table has at most ${MAX_COLUMNS} columns.`);
  const names = new Set<string>();
  for (const { name } of columns) {
    if (names.has(name.toLowerCase())) fail('ALREADY_EXISTS', `There is already a column '${name}'.`);
    names.add(name.toLowerCase());
  }
  await draft.setDetail(securableId, 'columns', columns);
  const { rowFilter } = await draft.details(securableId);
  const object = draft.state.securable(securableId);
  const filtered = rowFilter !== undefined || columns.some(({ mask }) => mask);
  if (filtered !== object.filtered) draft.edit('securable', object, { filtered });
}

/** Dropping a column takes its tags with it, and a governed one may not go without ASSIGN. */
function enforceDropping(viewer: Viewer, dropped: readonly Column[]): void {
  enforceAssign(
    viewer,
    dropped.flatMap(({ tags = [] }) => tags.map(({ key }) => key)),
  );
}

/** Replacing a table keeps the tags and masks of the columns that stay. */
export function replacedColumns(viewer: Viewer, old: readonly Column[], columns: readonly Column[]): Column[] {
  const gone = new Map(old.map((column) => [column.name.toLowerCase(), column]));
  const replaced = columns.map((column) => {
    const { tags, mask } = gone.get(column.name.toLowerCase()) ?? {};
    gone.delete(column.name.toLowerCase());
    return { ...column, mask: column.mask ?? mask, tags };
  });
  enforceDropping(viewer, [...gone.values()]);
  return replaced;
}

async function openTable(draft: Draft, ref: CommandOf<'addColumns'>['object']): Promise<[Securable, Column[]]> {
  const object = draft.viewer().find(ref);
  return [object, (await draft.details(object.id)).columns ?? []];
}

/** A mask guards data, so only a manager may add or remove one. */
function enforceEditing(draft: Draft, object: Securable, touchesMask: boolean): void {
  enforce((touchesMask ? refusalToAlter : refusalToDescribe)(draft.viewer(), object));
  requireKind(draft.state, object, touchesMask ? ['TABLE', 'MATERIALIZED VIEW'] : ['TABLE'], 'Changing columns');
}

export async function addColumns(draft: Draft, command: CommandOf<'addColumns'>): Promise<void> {
  const [object, columns] = await openTable(draft, command.object);
  enforceEditing(
    draft,
    object,
    command.columns.some(({ mask }) => mask),
  );
  await saveColumns(draft, object.id, [...columns, ...command.columns]);
}

export async function dropColumns(draft: Draft, command: CommandOf<'dropColumns'>): Promise<void> {
  const [object, columns] = await openTable(draft, command.object);
  const dropped = command.columns.flatMap((name) => (command.ifExists ? tryColumn : findColumn)(columns, name) ?? []);
  enforceDropping(draft.viewer(), dropped);
  enforceEditing(
    draft,
    object,
    dropped.some(({ mask }) => mask),
  );
  await saveColumns(
    draft,
    object.id,
    columns.filter((column) => !dropped.includes(column)),
  );
}

export async function alterColumn(draft: Draft, command: CommandOf<'alterColumn'>): Promise<void> {
  const [object, columns] = await openTable(draft, command.object);
  const column = findColumn(columns, command.column);
  enforceEditing(draft, object, command.mask !== undefined);
  column.name = command.renameTo ?? column.name;
  column.type = command.dataType ?? column.type;
  if (command.mask !== undefined) column.mask = command.mask ?? undefined;
  await saveColumns(draft, object.id, columns);
}

export async function setRowFilter(draft: Draft, command: CommandOf<'setRowFilter'>): Promise<void> {
  const [object, columns] = await openTable(draft, command.object);
  enforceEditing(draft, object, true);
  await draft.setDetail(object.id, 'rowFilter', command.filter);
  await saveColumns(draft, object.id, columns);
}
