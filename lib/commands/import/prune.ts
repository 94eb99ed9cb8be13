import { METASTORE_ID, type Grant, type Securable } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import { memo } from '@/lib/evaluator/memo';
import { levelsOf, lookUp, lookUpPrincipal } from '@/lib/evaluator/names';
import { subtreeOf } from '@/lib/evaluator/place';
import type { State } from '@/lib/evaluator/state/state';
import type { Draft } from '../draft';
import { removeSecurable } from '../drop';
import { grantsOf } from '../grants';
import type { Meter } from './meter';
import { isOnObject, type FactRow, type MemberRow, type RowOnObject } from './rows';

/**
 * How far an import also removes what its files lack.
 * - `named`: on the objects whose grants the files list, and in the groups whose members they list.
 * - `catalogs`: the importer vouches that the files are whole for each catalog that they name.
 */
export const PRUNE_SCOPES = ['named', 'catalogs'] as const;
export type PruneScope = (typeof PRUNE_SCOPES)[number];

/** What the files hold, and which parts of the metastore they hold all of. */
class Coverage {
  /** The ids of the objects and grants that a row names. */
  readonly held = new Set<number>();
  readonly members = new Map<number, Set<number>>();
  readonly wholeGroups = new Set<number>();
  readonly wholeObjects = new Set<number>();
  /** Grants that are covered on an object whose others may not be. */
  readonly singleGrants: Grant[] = [];
  /** The catalogs that a list of grants names, and the namespaces whose grants were exported. */
  readonly granted = { catalogs: new Set<number>(), namespaces: new Set<string>() };
  /** For each catalog, the namespaces whose objects were listed. */
  readonly listed = new Map<number, Set<string>>();

  constructor(private readonly state: State) {}

  add(row: FactRow): void {
    if (row.type === 'member') this.addMember(row);
    else if (isOnObject(row)) this.addOnObject(row);
  }

  private addMember(row: MemberRow): void {
    const group = lookUpPrincipal(this.state, row.group);
    if (!group) return;
    if (!row.partial) this.wholeGroups.add(group.id);
    const member = row.member === null ? undefined : lookUpPrincipal(this.state, row.member);
    if (member) memo(this.members, group.id, () => new Set<number>()).add(member.id);
  }

  private addOnObject(row: RowOnObject): void {
    const object = lookUp(this.state, row);
    if (!object) return;
    const levels = levelsOf(this.state, object);
    for (const { id } of levels) this.held.add(id);
    if (row.type === 'column') return;
    const { namespace } = rulesOf(object.kind);
    const catalogId = levels[0]?.kind === 'CATALOG' ? levels[0].id : undefined;

    if (row.type === 'grant') {
      for (const { id, privilege, expiresAt } of this.grantsTo(object, row.grantee))
        if (privilege === row.privilege && expiresAt === (row.until ?? null)) this.held.add(id);
    }
    if (row.type === 'object' && row.covers === 'siblings') {
      if (catalogId) memo(this.listed, catalogId, () => new Set<string>()).add(namespace);
    } else if (row.type === 'cover' || row.covers) {
      if (catalogId) this.granted.catalogs.add(catalogId);
      this.granted.namespaces.add(namespace);
      if (row.type !== 'cover' || row.grantee === undefined) this.wholeObjects.add(object.id);
      else this.singleGrants.push(...this.grantsTo(object, row.grantee));
    }
  }

  private grantsTo(object: Securable, name: string): Grant[] {
    const { state } = this;
    const grantee = object.kind === 'SHARE' ? lookUp(state, { kind: 'RECIPIENT', name }) : lookUpPrincipal(state, name);
    return grantee ? grantsOf(state, object.id, grantee.id) : [];
  }
}

/** Removes what the rows lack, where they cover it. Call it once they are all imported. */
export async function prune(draft: Draft, rows: readonly FactRow[], scope: PruneScope, meter: Meter): Promise<void> {
  const { state } = draft;
  const coverage = new Coverage(state);
  await meter.each(rows, (row) => coverage.add(row), rows.length);

  // Databricks has no end dates, so no export speaks of a grant that has one.
  const isLacking = ({ id, expiresAt }: Grant): boolean => expiresAt === null && !coverage.held.has(id);
  const pruneGrantsOn = (id: number): void => draft.remove('grant', state.grantsOn(id).filter(isLacking).reverse());
  await meter.each([...new Set(coverage.singleGrants)], (grant) => isLacking(grant) && draft.remove('grant', [grant]));
  await meter.each([...coverage.wholeObjects], pruneGrantsOn);
  await meter.each([...coverage.wholeGroups], (id) => pruneMembers(draft, id, coverage.members.get(id)));
  if (scope === 'named') return;

  for (const catalogId of new Set([...coverage.granted.catalogs, ...coverage.listed.keys()])) {
    await meter.each([...subtreeOf(state, state.securable(catalogId))], (object) => {
      const { namespace } = rulesOf(object.kind);
      if (!state.securables.get(object.id)) return;
      if (coverage.listed.get(catalogId)?.has(namespace) && isUnlisted(object, coverage))
        return removeSecurable(draft, object);
      if (coverage.granted.catalogs.has(catalogId) && coverage.granted.namespaces.has(namespace))
        pruneGrantsOn(object.id);
    });
  }
}

/** No view lists models, and a catalog may be missing only because it is bound to another workspace. */
function isUnlisted({ id, kind, parentId }: Securable, { held }: Coverage): boolean {
  return !held.has(id) && kind !== 'MODEL' && parentId !== METASTORE_ID;
}

function pruneMembers(draft: Draft, groupId: number, listed: ReadonlySet<number> | undefined): void {
  const { state } = draft;
  const { workspaceId } = state.principal(groupId);
  // A workspace's admins are always among its users.
  const isBuiltIn = (memberId: number): boolean =>
    workspaceId !== null && state.principal(memberId).workspaceId === workspaceId;
  draft.remove(
    'membership',
    state.membersOf.at(groupId).filter(({ memberId }) => !listed?.has(memberId) && !isBuiltIn(memberId)),
  );
}
