import { METASTORE_ID, type Securable } from '../facts';
import { PRIVILEGES } from '../privileges';
import { IdLayer } from '../state/id-layer';
import type { State } from '../state/state';

/** For an owner of more than this, a look into every schema is quicker than one at each possession. */
const MANY_POSSESSIONS = 20_000;
/** A smaller portfolio is quickly made again, and there may be one for each user. */
const FEWEST_KEPT = 16;

/** A grant is coded as its privilege's place in `PRIVILEGES`, plus `ENDS` if it has an end. */
export const ENDS = PRIVILEGES.length;
export const OWNS_INSIDE = 2 * ENDS;
const CODES = new Map<string, number>(PRIVILEGES.map((privilege, code) => [privilege, code]));

/** What one principal is granted directly and where it owns something, packed so that reach need not fetch the facts. */
export interface Portfolio {
  /** An id and a code, for each grant outside the schemas or on one, and for each schema in which it owns something. */
  readonly outer: readonly number[];
  /** A schema's id and a code, for each grant on something in a schema, and in `objects` what it is on. */
  readonly inner: readonly number[];
  readonly objects: readonly Securable[];
  /** It owns so much that `outer` does not say where. */
  readonly ownsMany: boolean;
}

export function portfolioOf(state: State, principalId: number): Portfolio {
  const kept = (state.treeCache.portfolios ??= new IdLayer());
  const known = kept.get(principalId);
  if (known) return known;

  const [outer, inner, objects]: [number[], number[], Securable[]] = [[], [], []];
  for (const { securableId, privilege, expiresAt } of state.grantsTo.view(principalId)) {
    const code = CODES.get(privilege);
    if (code === undefined) continue;
    const object = state.securable(securableId);
    const coded = expiresAt === null ? code : code + ENDS;
    if (liesInSchema(object)) {
      inner.push(object.parentId, coded);
      objects.push(object);
    } else outer.push(securableId, coded);
  }
  const owned = state.ownedBy.count(principalId);
  const ownsMany = owned > MANY_POSSESSIONS;
  const schemaIds = new Set<number>();
  if (!ownsMany)
    for (const object of state.ownedBy.view(principalId)) if (liesInSchema(object)) schemaIds.add(object.parentId);
  for (const id of schemaIds) outer.push(id, OWNS_INSIDE);

  // Copies, since a grown array has spare room.
  const portfolio = { outer: outer.slice(), inner: inner.slice(), objects: objects.slice(), ownsMany };
  if (state.grantsTo.count(principalId) + owned >= FEWEST_KEPT) kept.set(principalId, portfolio);
  return portfolio;
}

function liesInSchema({ kind, parentId }: Securable): boolean {
  return parentId > METASTORE_ID && kind !== 'SCHEMA';
}
