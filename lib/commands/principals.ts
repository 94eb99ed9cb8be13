import { enforce, refusalToAdminister } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { ACCOUNT_USERS_ID, type Membership, type Principal, type PrincipalKind } from '@/lib/evaluator/facts';
import { lookUpPrincipal, MAX_NAME_LENGTH, requirePrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Draft } from './draft';
import { longestWalk, MAX_LEVELS, MAX_LEVELS_IN_WORDS } from './nesting';
import type { CommandOf } from './schema';

export const WORKSPACE_ADMINS = '_workspace_admins_';
export const WORKSPACE_USERS = '_workspace_users_';
const EMAIL = /^[^\s@]+@[^\s@]+$/;
const APPLICATION_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** What a file means by a name that it does not explain. */
export function impliedKind(name: string): PrincipalKind {
  return EMAIL.test(name) ? 'USER' : APPLICATION_ID.test(name) ? 'SERVICE PRINCIPAL' : 'GROUP';
}

function rivalFor(state: State, kind: PrincipalKind, name: string, self?: Principal): Principal | undefined {
  return state.principalsNamed
    .at(name.toLowerCase())
    .find((other) => other.id !== self?.id && (kind !== 'GROUP' || other.kind !== 'GROUP' || other.name === name));
}

function freeName(state: State, kind: PrincipalKind, name: string, self?: Principal): string {
  const rival = rivalFor(state, kind, name, self);
  if (rival) fail('ALREADY_EXISTS', `There is already a ${rival.kind.toLowerCase()} '${rival.name}'.`);
  if (name === '' || [...name].length > MAX_NAME_LENGTH || name !== name.trim() || /\p{Cc}/u.test(name)) {
    fail(
      'INVALID',
      `A principal's name has 1 to ${MAX_NAME_LENGTH} characters, no control character, and no space at either end.`,
    );
  }
  if ([WORKSPACE_ADMINS, WORKSPACE_USERS].some((prefix) => name.startsWith(prefix))) {
    fail('INVALID', `The name '${name}' is reserved for a workspace's group.`);
  }
  if (kind === 'USER' && !EMAIL.test(name)) fail('INVALID', `A user is named by an e-mail address, unlike '${name}'.`);
  return kind === 'USER' || (APPLICATION_ID.test(name) && kind !== 'GROUP') ? name.toLowerCase() : name;
}

/** Adds a principal without asking who may. */
export function addPrincipal(
  draft: Draft,
  kind: PrincipalKind,
  name: string,
  { accountAdmin = false, workspaceId = null, membersUnknown = false, localOnly = false }: Partial<Principal> = {},
): Principal {
  const stored = workspaceId === null ? freeName(draft.state, kind, name) : name;
  return draft.add('principal', {
    kind,
    name: stored,
    active: true,
    accountAdmin,
    workspaceId,
    membersUnknown,
    localOnly,
  });
}

function findMembership(state: State, group: Principal, member: Principal): Membership | undefined {
  return state.groupsOf.at(member.id).find(({ groupId }) => groupId === group.id);
}

function refuseAccountUsers(principal: Principal): void {
  if (principal.id === ACCOUNT_USERS_ID)
    fail('INVALID', `The group '${principal.name}' holds everyone and cannot be changed.`);
}

function requireNestable(state: State, group: Principal, member: Principal): void {
  const outer = (id: number): number[] => state.groupsOf.at(id).map(({ groupId }) => groupId);
  const inner = (id: number): number[] =>
    state.membersOf.at(id).flatMap(({ memberId }) => (state.principal(memberId).kind === 'GROUP' ? memberId : []));
  const putting = `Putting '${member.name}' in '${group.name}'`;
  const above = new Map<number, number>();
  const groupsAbove = 1 + longestWalk(group.id, outer, above);
  if (above.has(member.id)) fail('INVALID', `${putting} would put a group inside itself.`);
  if (groupsAbove + 1 + longestWalk(member.id, inner) > MAX_LEVELS)
    fail('INVALID', `${putting} would nest groups more than ${MAX_LEVELS_IN_WORDS} deep, which is the limit.`);
}

/** Adds a member without asking who may. */
export function addMember(draft: Draft, group: Principal, member: Principal): void {
  refuseAccountUsers(group);
  if (findMembership(draft.state, group, member)) return;
  if (member.kind === 'GROUP') requireNestable(draft.state, group, member);
  draft.add('membership', { groupId: group.id, memberId: member.id });
}

function findOfKind(state: State, name: string, kind: PrincipalKind | undefined): Principal {
  const principal = requirePrincipal(state, name);
  if (kind && principal.kind !== kind) {
    fail('PRINCIPAL_NOT_FOUND', `'${name}' is a ${principal.kind.toLowerCase()}, not a ${kind.toLowerCase()}.`);
  }
  return principal;
}

function findForAdmin(draft: Draft, name: string, kind?: PrincipalKind): Principal {
  enforce(refusalToAdminister(draft.viewer()));
  return findOfKind(draft.state, name, kind);
}

function refuseBuiltIn(principal: Principal): void {
  refuseAccountUsers(principal);
  if (principal.workspaceId !== null) fail('INVALID', "A workspace's groups cannot be renamed or dropped.");
}

function requireAccountAdmin(state: State): void {
  if (!state.accountAdmins.values().some(({ active }) => active))
    fail('INVALID', 'This would leave no active account admin.');
}

export function createPrincipal(draft: Draft, { kind, name, ifNotExists }: CommandOf<'createPrincipal'>): void {
  enforce(refusalToAdminister(draft.viewer()));
  if (!ifNotExists || rivalFor(draft.state, kind, name)?.kind !== kind) addPrincipal(draft, kind, name);
}

/** Removes a principal that owns nothing, and every fact about it, without asking who may. */
export function erasePrincipal(draft: Draft, principal: Principal): void {
  const { state } = draft;
  draft.remove('grant', state.grantsTo.at(principal.id));
  draft.remove('membership', [...state.groupsOf.at(principal.id), ...state.membersOf.at(principal.id)]);
  draft.remove('link', state.linksFrom.at(principal.id));
  draft.remove('principal', [principal]);
}

export function dropPrincipal(draft: Draft, { kind, name, ifExists }: CommandOf<'dropPrincipal'>): void {
  const { state } = draft;
  enforce(refusalToAdminister(draft.viewer()));
  if (ifExists && lookUpPrincipal(state, name)?.kind !== kind) return;
  const principal = findOfKind(state, name, kind);
  if (state.ownedBy.count(principal.id) > 0)
    fail('IN_USE', `'${principal.name}' owns objects. Give them another owner first.`);
  refuseBuiltIn(principal);
  erasePrincipal(draft, principal);
  requireAccountAdmin(state);
}

export function renameGroup(draft: Draft, { name, to }: CommandOf<'renameGroup'>): void {
  const group = findForAdmin(draft, name, 'GROUP');
  const stored = freeName(draft.state, 'GROUP', to, group);
  refuseBuiltIn(group);
  draft.edit('principal', group, { name: stored });
}

/** Grants, passwords and tokens belong to the id, and so follow the user to the new address. */
export function renameUser(draft: Draft, { name, to }: CommandOf<'renameUser'>): void {
  const user = findForAdmin(draft, name, 'USER');
  draft.edit('principal', user, { name: freeName(draft.state, 'USER', to, user) });
}

export function setMember(draft: Draft, command: CommandOf<'setMember'>): void {
  const group = findForAdmin(draft, command.group, 'GROUP');
  const member = findOfKind(draft.state, command.member, command.memberKind);
  if (command.present) return addMember(draft, group, member);
  refuseAccountUsers(group);
  const membership = findMembership(draft.state, group, member);
  if (!membership) return;
  if (group.workspaceId !== null && group.workspaceId === member.workspaceId) {
    fail('INVALID', "A workspace's admins are always among its users.");
  }
  draft.remove('membership', [membership]);
}

function editPerson(draft: Draft, name: string, fields: Partial<Principal>): void {
  const person = findForAdmin(draft, name);
  if (person.kind === 'GROUP') fail('PRINCIPAL_NOT_FOUND', `'${name}' is a group, not a user or service principal.`);
  draft.edit('principal', person, fields);
  requireAccountAdmin(draft.state);
}

export function setActive(draft: Draft, { name, active }: CommandOf<'setActive'>): void {
  editPerson(draft, name, { active });
}

export function setAccountAdmin(draft: Draft, { name, accountAdmin }: CommandOf<'setAccountAdmin'>): void {
  editPerson(draft, name, { accountAdmin });
}
