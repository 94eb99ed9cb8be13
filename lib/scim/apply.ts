/** Turns edits into commands, and into changes to a profile. */
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import { Pacer } from '@/lib/pacer';
import type { Directory, Profile } from './directory';
import { flagOf, optionalText, requiredText, valuesOf, type Edit } from './edits';
import { matcherOf, parseFilter } from './filter';
import { refuse } from './replies';
import { ACCOUNT_ADMIN_ROLE, nameKey } from './types';

export type ProfileChange = Partial<Omit<Profile, 'principalId'>>;

/** Applies an edit to the values of a list. `entryOf` gives what a filter in the path is tested on. */
function editList(values: Set<string>, edit: Edit, entryOf: (value: string) => object): void {
  if (edit.filter !== undefined) {
    if (edit.op !== 'remove') refuse('invalidPath', `A filter on '${edit.attribute}' can only remove.`);
    const filter = parseFilter(edit.filter);
    const byValue = filter.op === 'eq' && filter.attrPath === 'value';
    const matches = matcherOf(filter);
    const removed = byValue ? [String(filter.compValue)] : [...values].filter((value) => matches(entryOf(value)));
    for (const value of removed) values.delete(value);
  } else if (edit.op === 'remove') {
    if (edit.value === undefined || edit.value === null) values.clear();
    else for (const value of valuesOf(edit)) values.delete(value);
  } else {
    if (edit.op === 'replace') values.clear();
    for (const value of valuesOf(edit)) values.add(value);
  }
}

async function rename(draft: Draft, { kind, name }: Principal, to: string): Promise<void> {
  if (kind === 'GROUP' ? to === name : to.toLowerCase() === name.toLowerCase()) return;
  if (kind === 'SERVICE PRINCIPAL') refuse('mutability', "A service principal's applicationId cannot be changed.");
  await runCommand(draft, { type: kind === 'GROUP' ? 'renameGroup' : 'renameUser', name, to });
}

export function setMember(draft: Draft, group: Principal, member: Principal, present: boolean): Promise<void> {
  return runCommand(draft, { type: 'setMember', group: group.name, member: member.name, present });
}

/** Edits a group's `members`, or anyone's `groups`. */
async function editMemberships(
  draft: Draft,
  directory: Directory,
  id: number,
  side: 'members' | 'groups',
  edits: Edit[],
): Promise<void> {
  if (edits.length === 0) return;
  const { state } = draft;
  const ids =
    side === 'members'
      ? state.membersOf.at(id).map(({ memberId }) => String(memberId))
      : state.groupsOf.at(id).map(({ groupId }) => String(groupId));
  const [before, after] = [new Set(ids), new Set(ids)];
  const pacer = new Pacer();
  for (const edit of edits) {
    editList(after, edit, (value) => ({ value, display: directory.lookUp(value)?.name }));
    await pacer.pause();
  }
  const set = async (other: Principal, present: boolean): Promise<void> => {
    const own = state.principal(id);
    await (side === 'members' ? setMember(draft, own, other, present) : setMember(draft, other, own, present));
    await pacer.pause();
  };
  for (const value of before) if (!after.has(value)) await set(state.principal(Number(value)), false);
  for (const value of after) {
    if (before.has(value)) continue;
    const other = directory.lookUp(value);
    // Not a 404, which a provider would take to mean that the resource itself is gone.
    if (!other || (side === 'groups' && other.kind !== 'GROUP')) {
      fail('INVALID', `${side}: no ${side === 'groups' ? 'group' : 'principal'} has the id '${value}'.`);
    }
    await set(other, true);
  }
}

async function editStanding(draft: Draft, person: Principal, roleEdits: Edit[], activeEdits: Edit[]): Promise<void> {
  const { name } = person;
  const roles = new Set(person.accountAdmin ? [ACCOUNT_ADMIN_ROLE] : []);
  for (const edit of roleEdits) editList(roles, edit, (value) => ({ value }));
  const accountAdmin = roles.has(ACCOUNT_ADMIN_ROLE);
  if (accountAdmin !== person.accountAdmin) await runCommand(draft, { type: 'setAccountAdmin', name, accountAdmin });
  const active = activeEdits.map(flagOf).at(-1) ?? person.active;
  if (active !== person.active) await runCommand(draft, { type: 'setActive', name, active });
}

function profileChange({ kind }: Principal, edits: readonly Edit[]): ProfileChange {
  const change: ProfileChange = {};
  for (const edit of edits) {
    if (edit.attribute === 'externalid') change.externalId = optionalText(edit);
    if (edit.attribute === 'name.givenname' && kind === 'USER') change.givenName = optionalText(edit);
    if (edit.attribute === 'name.familyname' && kind === 'USER') change.familyName = optionalText(edit);
    if (edit.attribute === 'displayname' && kind !== 'GROUP') {
      change.displayName = optionalText(edit);
      change.displayKey = change.displayName?.toLowerCase() ?? null;
    }
  }
  return change;
}

/** Dropping such an edit could leave access that the provider believes gone. Entra ID sends its own roles this way. */
function isPartOfAccess({ attribute, filter, value }: Edit): boolean {
  if (attribute.startsWith('roles.')) return value === ACCOUNT_ADMIN_ROLE || !!filter?.includes(ACCOUNT_ADMIN_ROLE);
  return /^(members|groups|active)\./.test(attribute);
}

/** Attributes that Grantline does not keep are dropped, since providers send many. */
export async function applyEdits(
  draft: Draft,
  directory: Directory,
  principal: Principal,
  edits: readonly Edit[],
): Promise<ProfileChange> {
  const { id, kind } = principal;
  const editsOf = (key: string): Edit[] => edits.filter(({ attribute }) => attribute === key);
  const stray = edits.find(isPartOfAccess);
  if (stray) refuse('invalidPath', `'${stray.attribute}' cannot be changed by itself.`);

  const name = editsOf(nameKey(kind)).map(requiredText).at(-1);
  if (name !== undefined) await rename(draft, principal, name);
  await editMemberships(draft, directory, id, 'groups', editsOf('groups'));
  if (kind === 'GROUP') await editMemberships(draft, directory, id, 'members', editsOf('members'));
  // Last, since callers may be giving up their own rights.
  else await editStanding(draft, draft.state.principal(id), editsOf('roles'), editsOf('active'));
  return profileChange(principal, edits);
}
