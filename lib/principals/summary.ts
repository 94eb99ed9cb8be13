import { ACCOUNT_USERS_ID, type Principal, type PrincipalKind } from '@/lib/evaluator/facts';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Table } from '@/lib/questions/question';

export interface PrincipalSummary {
  name: string;
  kind: PrincipalKind;
  active: boolean;
  /** Null when the caller may not know. */
  accountAdmin: boolean | null;
  membersUnknown: boolean;
  /** An admin who signs in here and holds nothing upstream. Null when the caller may not know. */
  localOnly: boolean | null;
  /** A group's direct members; null for anyone else, and when the caller may not know. */
  memberCount: number | null;
  /** This is `account users`. */
  holdsEveryone: boolean;
  /** Set on a workspace's two groups. */
  workspace: string | null;
}

export function summaryOf(viewer: Viewer, principal: Principal): PrincipalSummary {
  const { id, name, kind, active, accountAdmin, membersUnknown, workspaceId } = principal;
  const { state } = viewer;
  const mayKnow = viewer.seesMembershipsOf(principal);
  const holdsEveryone = id === ACCOUNT_USERS_ID;
  return {
    name,
    kind,
    active,
    accountAdmin: mayKnow ? accountAdmin : null,
    membersUnknown,
    localOnly: mayKnow ? principal.localOnly : null,
    memberCount: mayKnow && kind === 'GROUP' && !holdsEveryone ? state.membersOf.count(id) : null,
    holdsEveryone,
    workspace: workspaceId === null ? null : (state.workspaces.get(workspaceId)?.name ?? null),
  };
}

/** What the caller may not know is left empty. */
export function tableOfPrincipals({ items }: { items: readonly PrincipalSummary[] }): Table {
  return {
    columns: ['name', 'kind', 'active', 'account admin', 'direct members'],
    rows: items.map(({ name, kind, active, accountAdmin, memberCount, membersUnknown }) => [
      ...[name, kind, active, accountAdmin],
      membersUnknown ? 'unknown' : memberCount,
    ]),
  };
}
