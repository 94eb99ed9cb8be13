import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { kindsNamedBy, rulesOf } from '@/lib/evaluator/kinds';
import { memo } from '@/lib/evaluator/memo';
import { levelsOf, lookUpPrincipal } from '@/lib/evaluator/names';
import { compareSiblings } from '@/lib/evaluator/order';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import { containersFor } from '../defaults';

/** What a query's equalities say about where its rows can be. It only spares work: every row is still checked. */
export interface Narrowing {
  /** By level, from the catalog down. */
  names: (string | undefined)[];
  owner?: string;
  grantee?: string;
}

/** Where one principal's grants or possessions lie. */
interface Trail {
  /** By parent: the objects themselves, and their containers. */
  leadsTo: Map<number, Set<Securable>>;
  /** The containers from which a grant may pass down. */
  spreading: Set<number>;
}

/** These never give a row for what is inside the container. */
const STAYS_PUT: readonly string[] = ['USE CATALOG', 'BROWSE', 'CREATE SCHEMA'];

function trailOf(state: State, { owner, grantee }: Narrowing): Trail | undefined {
  const name = grantee ?? owner;
  if (name === undefined) return undefined;
  const id = lookUpPrincipal(state, name)?.id ?? 0;
  const grants = grantee === undefined ? [] : state.grantsTo.at(id);
  const objects =
    grantee === undefined ? state.ownedBy.at(id) : grants.map((grant) => state.securable(grant.securableId));
  const leadsTo = new Map<number, Set<Securable>>();
  for (const object of objects) {
    for (const level of levelsOf(state, object)) memo(leadsTo, level.parentId, () => new Set<Securable>()).add(level);
  }
  const passing = grants.filter(({ securableId, privilege }) =>
    securableId === METASTORE_ID ? privilege === 'READ METADATA' : !STAYS_PUT.includes(privilege),
  );
  return { leadsTo, spreading: new Set(passing.map((grant) => grant.securableId)) };
}

/** The objects of a kind that the viewer sees, in the order of the tree, as one list for each container looked into. */
export function* search(viewer: Viewer, kind: string, narrowing: Narrowing): Generator<readonly Securable[]> {
  const { state } = viewer;
  const metastore = viewer.find({ kind: 'METASTORE', name: '' });
  if (kind === 'METASTORE') {
    yield [metastore];
    return;
  }
  const kindsByLevel = [...containersFor(kind, { catalog: 'CATALOG', schema: 'SCHEMA' }), kind].map(kindsNamedBy);
  const trail = trailOf(state, narrowing);

  function* walk(container: Securable, level: number, inherits: boolean): Generator<readonly Securable[]> {
    const kinds = kindsByLevel[level] as readonly string[];
    const name = narrowing.names[level];
    const spreads = inherits || !trail || trail.spreading.has(container.id);
    const few =
      name !== undefined
        ? [state.children.get(container.id)?.named(rulesOf(kinds[0] as string).namespace, name) ?? []].flat()
        : !spreads && [...(trail.leadsTo.get(container.id) ?? [])].sort(compareSiblings);
    const seen = few ? few.filter((child) => viewer.sees(child)) : viewer.children(container);
    const children = seen.filter((child) => kinds.includes(child.kind));
    if (level === kindsByLevel.length - 1) yield children;
    else for (const child of children) yield* walk(child, level + 1, spreads);
  }
  yield* walk(metastore, 0, false);
}
