import type { Draft } from '@/lib/commands/draft';
import { erasePrincipal } from '@/lib/commands/principals';
import { ACCOUNT_USERS_ID, type Principal } from '@/lib/evaluator/facts';
import { Pacer } from '@/lib/pacer';
import type { UpstreamPrincipal } from '../client/scim';
import { keyOf } from '../crawl/reading';
import { addMirrored } from './access';
import { matchPrincipals } from './match';
import type { Pass } from './pass';

/** A local account admin can always sign in. Only what it holds follows upstream. */
export function setStanding(draft: Draft, principal: Principal, isActiveUpstream: boolean): void {
  const fields = principal.accountAdmin
    ? { localOnly: !isActiveUpstream }
    : { active: isActiveUpstream, localOnly: false };
  if (principal.active !== (fields.active ?? principal.active) || principal.localOnly !== fields.localOnly) {
    draft.edit('principal', principal, fields);
  }
}

function dropPrincipal({ draft, idEdits }: Pass, principal: Principal): void {
  const { state } = draft;
  const { id } = principal;
  for (const object of state.ownedBy.at(id)) draft.edit('securable', object, { ownerId: null });
  erasePrincipal(draft, principal);
  idEdits.set(id, null);
}

/** Makes and renames the principals that upstream lists, and gives them by the mirror's ids. */
export async function mirrorPrincipals(pass: Pass): Promise<Map<number, UpstreamPrincipal>> {
  const { draft, reading, ids, idEdits, overtaken } = pass;
  const { state } = draft;
  const listed = matchPrincipals(state, reading.directory, ids);
  const idsOf = new Map([...listed].map(([id, upstream]) => [upstream, id]));
  const pacer = new Pacer();
  for (const upstream of reading.directory.principals) {
    if (pacer.isDue) await pacer.pause();
    const { kind, name, active } = upstream;
    const rivals = state.principalsNamed
      .at(name.toLowerCase())
      .filter((other) => other.kind !== 'GROUP' || kind !== 'GROUP' || other.name === name)
      .filter((other) => other.id !== idsOf.get(upstream));
    // Only one can have the name. An admin keeps it, and so does the first of two that upstream lists under it.
    if (rivals.some(({ id, accountAdmin }) => accountAdmin || listed.get(id)?.name === name)) continue;
    for (const rival of rivals) if (!listed.has(rival.id)) dropPrincipal(pass, rival);

    const id = idsOf.get(upstream) ?? addMirrored(draft, kind, name, active).id;
    listed.set(id, upstream);
    if (state.principal(id).name !== name) draft.edit('principal', state.principal(id), { name });
    if (!overtaken.has(id) && active !== undefined) setStanding(draft, state.principal(id), active);
    if (ids.keyAt(id) !== keyOf(upstream)) idEdits.set(id, keyOf(upstream) ?? null);
  }
  return listed;
}

export async function mirrorMembers(pass: Pass, listed: ReadonlyMap<number, UpstreamPrincipal>): Promise<void> {
  const { draft, reading, ids, access, overtaken } = pass;
  const { state } = draft;
  const { unreadGroups, listedKinds } = reading.directory;
  const idsByKey = new Map([...listed].map(([id, { key }]) => [key, id]));
  const unlistedKinds = (['USER', 'SERVICE PRINCIPAL', 'GROUP'] as const).filter((kind) => !listedKinds.has(kind));
  const idOf = (key: string): number | undefined =>
    idsByKey.get(key) ??
    unlistedKinds.map((kind) => state.principals.get(ids.idOf({ kind, key }) ?? 0)?.id).find(Boolean);
  const pacer = new Pacer();

  // Every removal comes first, since two groups can swap which is inside which.
  const additions = new Map<number, Set<number | undefined>>();
  for (const [groupId, { kind, key, members }] of listed) {
    if (kind !== 'GROUP' || unreadGroups.has(key)) continue;
    const wanted = new Set(members.map(idOf));
    const left = state.membersOf.at(groupId).filter(({ memberId }) => !wanted.delete(memberId));
    draft.remove(
      'membership',
      left.filter(({ memberId }) => !overtaken.has(memberId)),
    );
    additions.set(groupId, wanted);
    if (pacer.isDue) await pacer.pause();
  }
  for (const [groupId, memberIds] of additions) {
    const group = state.principal(groupId);
    let membersUnknown = false;
    for (const id of memberIds) {
      if (id === undefined || !(overtaken.has(id) || access.addMember(group, id))) membersUnknown = true;
      if (pacer.isDue) await pacer.pause();
    }
    if (group.membersUnknown !== membersUnknown) draft.edit('principal', group, { membersUnknown });
  }
}

/** For those whom upstream does not list. Call it after the grants and owners, which may still name them. */
export async function retireUnlisted(
  pass: Pass,
  listed: ReadonlyMap<number, unknown>,
  isWholeAccount: boolean,
): Promise<void> {
  const { draft, reading, ids, idEdits, access, isFirst, overtaken } = pass;
  const { state } = draft;
  const pacer = new Pacer();
  for (const principal of state.principals.values()) {
    const { id, kind, accountAdmin } = principal;
    if (listed.has(id) || id === ACCOUNT_USERS_ID || overtaken.has(id)) continue;
    if (pacer.isDue) await pacer.pause();
    const wasListed = ids.keyAt(id) !== undefined;
    // A Databricks workspace lists only those assigned to it, and the account's others still hold their grants.
    const exists = access.named.has(id) && !isWholeAccount;
    if (!reading.directory.listedKinds.has(kind)) {
      if (accountAdmin && isFirst) setStanding(draft, principal, access.named.has(id));
      continue;
    }
    if (wasListed) idEdits.set(id, null);
    const isReferredTo = state.grantsTo.count(id) + state.ownedBy.count(id) > 0;
    if (kind === 'GROUP') {
      if (!isReferredTo) dropPrincipal(pass, principal);
      else if (!principal.membersUnknown) draft.edit('principal', principal, { membersUnknown: true });
    } else if (accountAdmin || (!exists && (isFirst || (isReferredTo && (wasListed || isWholeAccount))))) {
      setStanding(draft, principal, exists);
    } else if (!isReferredTo && (wasListed || principal.active)) {
      dropPrincipal(pass, principal);
    }
  }
}
