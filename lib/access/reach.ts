import { z } from 'zod';
import { objectRef } from '@/lib/commands/schema';
import { requireSinglePrivilege } from '@/lib/evaluator/applicability';
import { caveatsForReach, type Caveat } from '@/lib/evaluator/caveats';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { fullName, refOf, requirePrincipal, type ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import { reach } from '@/lib/evaluator/reach';
import { Subject } from '@/lib/evaluator/subject';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { isPresent, timedQuestion, whenFields } from '@/lib/history/past';
import { filterField, matching, pageFields, pageOf, type Page } from '@/lib/paging';
import { principalField, privilegeField } from './fields';
import { inTreeOrder, treeKey } from './tree-order';

export const reachInput = z.strictObject({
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

function reachOf(viewer: Viewer, principal: Principal, privilege: Privilege, filter?: string): readonly Securable[] {
  return matching(reach(new Subject(viewer.context, principal), privilege), filter, (object) =>
    fullName(viewer.state, object),
  );
}

export function listReach({ viewer, state }: Reader, input: z.output<typeof reachInput>): Page<ObjectRef> & Qualified {
  const principal = requirePrincipal(state, input.principal ?? viewer.principal.name);
  const privilege = requireSinglePrivilege(input.privilege);
  const reached = reachOf(viewer, principal, privilege, input.filter);
  // Whatever one can use now, one sees.
  const limited = !viewer.hasFullView && !(principal.id === viewer.principal.id && isPresent(input));
  const shown = limited ? reached.filter((object) => viewer.mayAskAbout(principal, object)) : reached;
  return {
    ...pageOf(
      shown,
      input,
      (object) => treeKey(state, object),
      (object) => refOf(state, object),
    ),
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

function compare({ viewer, state }: Reader, input: z.output<typeof compareInput>): Comparison {
  const first = requirePrincipal(state, input.principal ?? viewer.principal.name);
  const second = requirePrincipal(state, input.other);
  const privilege = requireSinglePrivilege(input.privilege);
  const limited = !viewer.hasFullView;
  const [ofFirst, ofSecond] = [first, second].map(
    (principal) =>
      new Set(
        reachOf(viewer, principal, privilege, input.filter).filter(
          (object) => !limited || viewer.readsMetadata(object),
        ),
      ),
  ) as [Set<Securable>, Set<Securable>];
  const either = [...new Set([...ofFirst, ...ofSecond])];
  const both = ofFirst.size + ofSecond.size - either.length;
  const shown = inTreeOrder(
    state,
    input.show === 'all' ? either : either.filter((object) => ofFirst.has(object) !== ofSecond.has(object)),
  );
  return {
    ...pageOf(
      shown,
      input,
      (object) => treeKey(state, object),
      (object) => ({ ...refOf(state, object), first: ofFirst.has(object), second: ofSecond.has(object) }),
    ),
    first: first.name,
    second: second.name,
    counts: { both, onlyFirst: ofFirst.size - both, onlySecond: ofSecond.size - both },
    limited,
    caveats: caveatsForReach(viewer, privilege, either),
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
