import { Cohorts } from '@/lib/evaluator/cohorts';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { fullName } from '@/lib/evaluator/names';
import { compareSiblings, compareText, partitionPoint } from '@/lib/evaluator/order';
import type { Run } from '@/lib/evaluator/reach/reach';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import { decodeCursor, encodeCursor, pageSize, type Page, type PageRequest } from '@/lib/paging';
import { treeKey } from './tree-order';

/*
 * A long list of objects is kept as runs, in the order of the tree, so that it can be counted and paged a schema at a
 * time. A run is the list's part of one schema's contents, or else one object. None is empty.
 */

function firstOf(run: Run): Securable {
  return run[0] as Securable;
}

export function sizeOf(runs: readonly Run[]): number {
  return runs.reduce((sum, { length }) => sum + length, 0);
}

/** The same for runs of two lists that lie in the same place. */
export function placeOfRun(state: State, [first]: Run): number {
  const { id, parentId } = first as Securable;
  return state.securables.get(parentId)?.kind === 'SCHEMA' ? -parentId : id;
}

export function inTreeOrder(state: State, runs: readonly Run[]): Run[] {
  const keyed = runs.map((run) => ({ run, key: treeKey(state, firstOf(run)) }));
  return keyed.sort((a, b) => compareText(a.key, b.key)).map(({ run }) => run);
}

export function runsOf(state: State, objects: Iterable<Securable>): Run[] {
  const runs = new Map<number, Securable[]>();
  for (const object of objects) memo(runs, placeOfRun(state, [object]), () => []).push(object);
  return inTreeOrder(
    state,
    Array.from(runs.values(), (run) => run.sort(compareSiblings)),
  );
}

/** Everything that passes a test, which must be blind to names and ids. */
export function runsWhere(state: State, test: (object: Securable) => boolean): Run[] {
  const runs: Run[] = [];
  const visit = (object: Securable): void => {
    if (test(object)) runs.push([object]);
    const children = state.childrenOf(object.id);
    if (object.kind === 'SCHEMA') runs.push(Cohorts.of(children).where(test));
    else children.forEach(visit);
  };
  visit(state.securable(METASTORE_ID));
  return runs.filter(({ length }) => length > 0);
}

function narrowed(runs: readonly Run[], narrow: (run: Run) => Run): Run[] {
  return runs.map(narrow).filter(({ length }) => length > 0);
}

/** `mayKnow` must hold for whatever the viewer reads the metadata of. */
export function knownTo(viewer: Viewer, runs: readonly Run[], mayKnow: (object: Securable) => boolean): Run[] {
  return narrowed(runs, (run) =>
    run.length > 1 && viewer.readsMetadata(viewer.state.securable(firstOf(run).parentId)) ? run : run.filter(mayKnow),
  );
}

/** The objects whose full name holds the filter, in any letter case. */
export function matchingRuns(state: State, runs: readonly Run[], filter: string | undefined): readonly Run[] {
  const wanted = filter?.trim().toLowerCase();
  if (!wanted) return runs;
  // No name holds a period, so the filter's last one can only be that which comes before the name.
  const split = wanted.lastIndexOf('.') + 1;
  const [head, tail] = [wanted.slice(0, split), wanted.slice(split)];
  return narrowed(runs, (run) => {
    const first = firstOf(run);
    const full = fullName(state, first);
    if (run.length === 1) return full.includes(wanted) ? run : [];
    const prefix = full.slice(0, -first.name.length);
    if (prefix.includes(wanted)) return run;
    if (head === '') return run.filter(({ name }) => name.includes(tail));
    return prefix.endsWith(head) ? run.filter(({ name }) => name.startsWith(tail)) : [];
  });
}

/** As `pageOf` does for a flat list. */
export function pageOfRuns<Shown>(
  state: State,
  runs: readonly Run[],
  request: PageRequest,
  show: (object: Securable) => Shown,
): Page<Shown> {
  const after = request.cursor ? decodeCursor(request.cursor) : null;
  const isPassed = (object: Securable): boolean => after !== null && treeKey(state, object) <= after;
  const size = pageSize(request);
  const objects: Securable[] = [];
  const start = partitionPoint(runs, (run) => isPassed(run.at(-1) as Securable));
  for (let at = start; at < runs.length && objects.length <= size; at++) {
    const run = runs[at] as Run;
    const from = at === start ? partitionPoint(run, isPassed) : 0;
    for (const object of run.slice(from, from + size + 1 - objects.length)) objects.push(object);
  }
  const next = objects.length > size ? encodeCursor(treeKey(state, objects[size - 1] as Securable)) : null;
  return { total: sizeOf(runs), items: objects.slice(0, size).map((object) => show(object)), next };
}
