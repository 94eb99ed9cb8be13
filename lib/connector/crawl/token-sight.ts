import { impliedKind } from '@/lib/commands/principals';
import { ACCOUNT_USERS } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import type { UpstreamMetastore } from '../client/client';
import type { UpstreamPrincipal } from '../client/scim';
import type { Seen } from './reading';

/** The user that the open-source server makes the owner of its metastore, which it does not otherwise tell. */
const OPEN_SOURCE_ADMIN = 'admin';

/**
 * What the token may see. Upstream shortens a listing for a caller with few rights and does not say so, so a listing
 * counts as whole only on evidence.
 */
export class TokenSight {
  private readonly groups = new Set([ACCOUNT_USERS]);

  /** `me` is undefined when upstream would not say whose the token is. */
  constructor(
    private readonly metastore: UpstreamMetastore,
    readonly me: UpstreamPrincipal | undefined,
    directory: readonly UpstreamPrincipal[],
  ) {
    if (!me) return;
    const groupsOf = new Map<string, UpstreamPrincipal[]>();
    for (const group of directory) for (const key of group.members) memo(groupsOf, key, () => []).push(group);
    const local = new Set(directory.filter(({ isWorkspaceLocal }) => isWorkspaceLocal).map(({ key }) => key));
    const direct = me.groups.filter(({ key }) => !local.has(key));
    for (const { name } of direct) if (name) this.groups.add(name);
    const keys = new Set([me.key, ...direct.map(({ key }) => key)]);
    for (const key of keys) {
      for (const group of (groupsOf.get(key) ?? []).filter(({ isWorkspaceLocal }) => !isWorkspaceLocal)) {
        keys.add(group.key);
        this.groups.add(group.name);
      }
    }
  }

  /** Whether it sees all in the object, given whether it does so for the container. Sets `grantsAreWhole`. */
  judge(seen: Seen, overseesContainer: boolean): boolean {
    const { kind, owner, grants, browseOnly } = seen;
    if (!this.metastore.enforces) return true;
    const showsOthers = kind !== 'SHARE' && grants?.some(({ principal }) => this.isAnotherPerson(principal)) === true;
    const oversees =
      overseesContainer ||
      (kind === 'METASTORE'
        ? this.metastore.dialect === 'open-source' && this.me?.name === OPEN_SOURCE_ADMIN
        : showsOthers) ||
      (owner !== undefined && this.is(owner)) ||
      grants?.some(({ principal, privilege }) => /^(MANAGE|READ METADATA)$/.test(privilege) && this.is(principal));
    const isWhole = !browseOnly && oversees === true;
    seen.grantsAreWhole =
      grants !== undefined && (isWhole || showsOthers || kind === 'RECIPIENT' || kind === 'PROVIDER');
    return isWhole;
  }

  /** SCIM shows a group without members and one whose members are hidden alike. */
  seesMembers(overseesMetastore: boolean, groups: readonly UpstreamPrincipal[]): boolean {
    const { me } = this;
    const isWorkspaceAdmin = groups.some(
      ({ key, name, isWorkspaceLocal }) =>
        isWorkspaceLocal && name === 'admins' && me?.groups.some((own) => own.key === key),
    );
    return (
      me?.isAccountAdmin === true ||
      isWorkspaceAdmin ||
      (overseesMetastore && groups.some(({ members }) => members.length > 0))
    );
  }

  private is(name: string): boolean {
    return this.groups.has(name) || name.toLowerCase() === this.me?.name;
  }

  /** A group proves nothing, since the token may be in one that is not listed. */
  private isAnotherPerson(name: string): boolean {
    return Boolean(this.me?.name) && !this.is(name) && impliedKind(name) !== 'GROUP';
  }
}
