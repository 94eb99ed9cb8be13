import { fail } from '@/lib/evaluator/errors';
import { ACCOUNT_USERS_ID, type Principal } from '@/lib/evaluator/facts';
import { lookUpPrincipal, lookUpWorkspace, requirePrincipal, requireWorkspace } from '@/lib/evaluator/names';
import type { Draft } from '../draft';
import { addMember, addPrincipal, impliedKind, WORKSPACE_ADMINS, WORKSPACE_USERS } from '../principals';
import { createWorkspace } from '../workspaces';
import type { MemberRow, PrincipalRow } from './rows';

/** The principal that a file names, made if it is new. */
export function ensurePrincipal(draft: Draft, name: string): Principal {
  const known = lookUpPrincipal(draft.state, name) ?? ensureWorkspaceGroup(draft, name);
  if (known) return known;
  const kind = impliedKind(name);
  // Taken for a group, a list of people or "Ann <ann@example.com>" would hide who really has access.
  if (kind === 'GROUP' ? name.includes('@') : /[<>,;:]/.test(name)) {
    fail(
      'INVALID',
      `'${name}' is not one e-mail address. Give one address a row; if it is a group, list it in a membership file.`,
    );
  }
  return addPrincipal(draft, kind, name, { membersUnknown: kind === 'GROUP' });
}

/** Undefined unless the name is that of a workspace's group, which then brings its workspace with it. */
function ensureWorkspaceGroup(draft: Draft, name: string): Principal | undefined {
  const { state } = draft;
  const prefix = [WORKSPACE_ADMINS, WORKSPACE_USERS].find((each) => name.startsWith(each));
  if (!prefix) return undefined;
  const workspace = name.slice(prefix.length).toLowerCase();
  if (!lookUpWorkspace(state, workspace)) {
    createWorkspace(draft, { type: 'createWorkspace', name: workspace });
    const groups = [...state.workspaceGroups.at(requireWorkspace(state, workspace).id)];
    for (const group of groups) draft.edit('principal', group, { membersUnknown: true });
  }
  return requirePrincipal(state, prefix + workspace);
}

/** A group, whatever its name looks like. */
function ensureGroup(draft: Draft, name: string): Principal {
  const group =
    lookUpPrincipal(draft.state, name) ??
    ensureWorkspaceGroup(draft, name) ??
    addPrincipal(draft, 'GROUP', name, { membersUnknown: true });
  if (group.kind !== 'GROUP') fail('INVALID', `'${name}' is a ${group.kind.toLowerCase()}, and so has no members.`);
  return group;
}

export function importGroupOf(draft: Draft, row: MemberRow): void {
  const group = ensureGroup(draft, row.group);
  if (group.membersUnknown && !row.partial) draft.edit('principal', group, { membersUnknown: false });
}

export function importMember(draft: Draft, row: MemberRow): void {
  if (row.member === null) return;
  const group = ensureGroup(draft, row.group);
  const member = ensurePrincipal(draft, row.member);
  if (group.id !== ACCOUNT_USERS_ID) addMember(draft, group, member);
}

/** A list may be old, so it brings no leaver back. Nor does it lock out those who run this installation. */
export function importPrincipal(draft: Draft, { kind, name, active }: PrincipalRow): void {
  if (kind === 'GROUP') return void ensureGroup(draft, name);
  const person = lookUpPrincipal(draft.state, name) ?? addPrincipal(draft, kind, name);
  if (person.kind !== kind)
    fail('ALREADY_EXISTS', `'${name}' is a ${person.kind.toLowerCase()} here, and not a ${kind.toLowerCase()}.`);
  if (!active && person.active && !person.accountAdmin) draft.edit('principal', person, { active });
}
