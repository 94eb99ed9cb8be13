import { z } from 'zod';
import { objectRef } from '@/lib/commands/schema';
import { requireSinglePrivilege } from '@/lib/evaluator/applicability';
import { caveatsForReach, type Caveat } from '@/lib/evaluator/caveats';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { joined } from '@/lib/evaluator/lists';
import { refOf, requirePrincipal, type ObjectRef } from '@/lib/evaluator/names';
import { compareSiblings, partitionPoint } from '@/lib/evaluator/order';
import type { Privilege } from '@/lib/evaluator/privileges';
import { reachInRuns, type Run } from '@/lib/evaluator/reach/reach';
import { Subject } from '@/lib/evaluator/subject';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { isPresent, timedQuestion, whenFields } from '@/lib/history/past';
import { filterField, pageFields, type Page } from '@/lib/paging';
import { principalField, privilegeField } from '@/lib/questions/fields';
import { inTreeOrder, knownTo, matchingRuns, pageOfRuns, placeOfRun, sizeOf } from './runs';

const reachInput = z.strictObject({
  principal: principalField,
  privilege: privilegeField,
  filter: filterField,
  ...whenFields,
  ...pageFields,
});

interface Qualified {
  /** Only the objects that the caller may ask this about are listed. */
  limited: boolean;
  caveats: Caveat[];
}

function reachOf(viewer: Viewer, principal: Principal, privilege: Privilege, filter?: string): readonly Run[] {
  return matchingRuns(viewer.state, reachInRuns(new Subject(viewer.context, principal), privilege), filter);
}

function listReach({ viewer, state }: Reader, input: z.output<typeof reachInput>): Page<ObjectRef> & Qualified {
  const principal = requirePrincipal(state, input.principal ?? viewer.principal.name);
  const privilege = requireSinglePrivilege(input.privilege);
  const reached = reachOf(viewer, principal, privilege, input.filter);
  // Whatever one can use now, one sees.
  const limited = !viewer.hasFullView && !(principal.id === viewer.principal.id && isPresent(input));
  const shown = limited ? knownTo(viewer, reached, (object) => viewer.mayAskAbout(principal, object)) : reached;
  return {
    ...pageOfRuns(state, shown, input, (object) => refOf(state, object)),
    limited,
    caveats: caveatsForReach(viewer, privilege, shown),
  };
}

export const reachQuestion = timedQuestion({
  input: reachInput,
  run: listReach,
  table: ({ items }) => ({ columns: ['kind', 'name'], rows: items.map(({ kind, name }) => [kind, name]) }),
});

const compareInput = reachInput.extend({
  other: objectRef.shape.name,
  show: z.enum(['different', 'all']).default('different'),
});

export interface Comparison extends Page<ObjectRef & { first: boolean; second: boolean }>, Qualified {
  first: string;
  second: string;
  counts: { both: number; onlyFirst: number; onlySecond: number };
}

function holds(run: Run, object: Securable): boolean {
  return run[partitionPoint(run, (other) => compareSiblings(other, object) < 0)] === object;
}

/** Two runs from one place: what is in either, or in one alone. */
function merged(a: Run, b: Run, keepsShared: boolean): Run {
  if (a === b) return keepsShared ? a : [];
  if (a.length === 0 || b.length === 0) return a.length > 0 ? a : b;
  const fromA = keepsShared ? a : a.filter((object) => !holds(b, object));
  return [...fromA, ...b.filter((object) => !holds(a, object))].sort(compareSiblings);
}

function compare({ viewer, state }: Reader, input: z.output<typeof compareInput>): Comparison {
  const first = requirePrincipal(state, input.principal ?? viewer.principal.name);
  const second = requirePrincipal(state, input.other);
  const privilege = requireSinglePrivilege(input.privilege);
  const limited = !viewer.hasFullView;
  const lists = [first, second].map((principal) => {
    const runs = reachOf(viewer, principal, privilege, input.filter);
    return limited ? knownTo(viewer, runs, (object) => viewer.readsMetadata(object)) : runs;
  });
  const [ofFirst, ofSecond] = lists.map((runs) => new Map(runs.map((run) => [placeOfRun(state, run), run]))) as [
    Map<number, Run>,
    Map<number, Run>,
  ];
  const runsAt = (place: number): [Run, Run] => [ofFirst.get(place) ?? [], ofSecond.get(place) ?? []];
  const shown = [...new Set([...ofFirst.keys(), ...ofSecond.keys()])]
    .map((place) => merged(...runsAt(place), input.show === 'all'))
    .filter(({ length }) => length > 0);
  const [inFirst, inSecond] = lists.map(sizeOf) as [number, number];
  // What both reach is counted twice in their sum, and once or not at all in what is shown.
  const both = (inFirst + inSecond - sizeOf(shown)) / (input.show === 'all' ? 1 : 2);
  return {
    ...pageOfRuns(state, inTreeOrder(state, shown), input, (object) => {
      const [a, b] = runsAt(placeOfRun(state, [object]));
      const { kind, name } = refOf(state, object);
      return { kind, name, first: holds(a, object), second: holds(b, object) };
    }),
    first: first.name,
    second: second.name,
    counts: { both, onlyFirst: inFirst - both, onlySecond: inSecond - both },
    limited,
    caveats: caveatsForReach(viewer, privilege, joined(lists)),
  };
}

/** Where two principals differ in one privilege. */
export const compareQuestion = timedQuestion({
  input: compareInput,
  run: compare,
  table: ({ items, first, second }) => ({
    columns: ['kind', 'name', first, second],
    rows: items.map((item) => [item.kind, item.name, item.first, item.second]),
  }),
});
