import type { Draft } from '@/lib/commands/draft';
import { visibleDetails } from '@/lib/commands/visible-details';
import { fail } from '@/lib/evaluator/errors';
import { caveatsOfMirror } from '@/lib/evaluator/gaps';
import { levelsOf } from '@/lib/evaluator/names';
import { didYouMean, nearest } from '@/lib/evaluator/suggest';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Pacer } from '@/lib/pacer';
import { withCaveats, type Cell, type Table } from '../results';
import type { StatementOf } from '../statements';
import { INFORMATION_VIEWS, type InformationView, type RowSubject, type ViewColumn } from './information-views';
import { search, type Narrowing } from './search';

/** How many objects' details are read at a time. */
const BATCH = 500;
const MAX_COLUMNS = 100;

interface Condition {
  column: ViewColumn;
  value: string;
}

function notAmong(what: string, name: string, names: readonly string[]): never {
  const hint = didYouMean(nearest(name, names, String)) || ` There are: ${names.join(', ')}.`;
  return fail('NOT_FOUND', `There is no ${what} '${name.slice(0, 255)}'.${hint}`);
}

export async function selectFromInformationSchema(
  draft: Draft,
  query: StatementOf<'select'> & { limit: number },
  pacer: Pacer,
): Promise<Table> {
  const viewer = draft.viewer();
  const view =
    INFORMATION_VIEWS.get(query.view) ?? notAmong('information_schema view', query.view, [...INFORMATION_VIEWS.keys()]);
  const allNames = Object.keys(view.columns);
  const columnNamed = (name: string): ViewColumn =>
    allNames.includes(name) ? (view.columns[name] as ViewColumn) : notAmong('column', name, allNames);

  const columns = query.columns ?? allNames;
  if (columns.length + query.where.length > MAX_COLUMNS)
    fail('INVALID', `A query names at most ${MAX_COLUMNS} columns.`);
  const shown = columns.map(columnNamed);
  const conditions = query.where.map(({ column, value }) => conditionOn(columnNamed(column), value));
  if (query.catalog !== undefined) conditions.push(...withinCatalog(viewer, view, query.catalog));
  const needsDetails =
    view.rowFor === 'column' ||
    [...shown, ...conditions.map(({ column }) => column)].some((column) => column.needsDetails);

  const caveats = caveatsOfMirror(viewer.state);
  const rows: Cell[][] = [];
  for (const objects of search(viewer, view.kind, narrowingOf(conditions))) {
    await pacer.pause();
    for (let start = 0; start < objects.length; start += BATCH) {
      const batch = objects.slice(start, start + BATCH);
      if (needsDetails) await draft.fetchDetails(batch.map(({ id }) => id));
      for (const object of batch) {
        const details = needsDetails ? visibleDetails(viewer, object, await draft.details(object.id)) : {};
        const whole = { state: viewer.state, object, levels: levelsOf(viewer.state, object), details };
        for (const subject of subjectsOf(viewer, view, whole)) {
          if (conditions.every((condition) => holds(condition, subject)))
            rows.push(shown.map(({ read }) => read(subject) ?? null));
        }
        if (rows.length >= query.limit) return withCaveats({ columns, rows: rows.slice(0, query.limit) }, caveats);
      }
      await pacer.pause();
    }
  }
  return withCaveats({ columns, rows }, caveats);
}

/** Names of objects are stored in lower case, and match however they are written. */
function conditionOn(column: ViewColumn, value: string): Condition {
  return { column, value: typeof column.narrows === 'number' ? value.toLowerCase() : value };
}

function holds({ column, value }: Condition, subject: RowSubject): boolean {
  return column.read(subject)?.toString() === value;
}

/** A catalog's own information_schema covers that catalog alone. */
function withinCatalog(viewer: Viewer, view: InformationView, name: string): Condition[] {
  viewer.find({ kind: 'CATALOG', name });
  const [, column] = Object.entries(view.columns).find(([key]) => key.includes('catalog')) ?? [];
  return column ? [conditionOn(column, name)] : [];
}

function narrowingOf(conditions: readonly Condition[]): Narrowing {
  const narrowing: Narrowing = { names: [] };
  for (const { column, value } of conditions) {
    if (typeof column.narrows === 'number') narrowing.names[column.narrows] = value;
    else if (column.narrows) narrowing[column.narrows] = value;
  }
  return narrowing;
}

function subjectsOf(viewer: Viewer, { rowFor }: InformationView, whole: RowSubject): RowSubject[] {
  if (rowFor === 'grant') return viewer.grantsOn(whole.object).map((grant) => ({ grant, ...whole }));
  if (rowFor === 'object') return [whole];
  return (whole.details.columns ?? []).map((column, position) => ({ column: { position, ...column }, ...whole }));
}
