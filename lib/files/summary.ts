import type { Draft } from '@/lib/commands/draft';
import { removesDefaultsOfMain } from '@/lib/commands/import/defaults';
import type { Meter } from '@/lib/commands/import/meter';
import type { Change, Grant, Membership, Principal, Securable } from '@/lib/evaluator/facts';
import { isKind } from '@/lib/evaluator/kinds';
import { granteeName, inWords, refOf } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import { isPrivilege } from '@/lib/evaluator/privileges';
import type { State } from '@/lib/evaluator/state/state';
import { lookAlikesIn, mayLookAlike } from './look-alikes';
import { SAMPLE_SIZE, sampleOf, type Entry, type Loss, type Section, type SECTIONS, type Summary } from './report';

const SECTION_OF: Partial<Record<Change['type'], (typeof SECTIONS)[number]>> = {
  securable: 'objects',
  principal: 'principals',
  membership: 'memberships',
  grant: 'grants',
};

function emptySection(): Section {
  return { removed: sampleOf([]), changed: sampleOf([]), added: sampleOf([]) };
}

export async function summaryOf(draft: Draft, meter: Meter): Promise<Summary> {
  const { state, before } = draft;
  const sections = {
    objects: emptySection(),
    principals: emptySection(),
    memberships: emptySection(),
    grants: emptySection(),
  };
  const [privileges, kinds, inapplicable] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const noteIfIdle = ({ privilege, securableId }: Grant): void => {
    const { object, shape } = placeOf(state, state.securable(securableId));
    if (!isPrivilege(privilege)) privileges.add(privilege);
    else if (isKind(object.kind) && !shape.privileges.includes(privilege))
      inapplicable.add(`${privilege} on ${inWords(refOf(state, object))}`);
  };
  const changes = draft.changes();
  const losses: Loss[] = [];
  const oddlyNamed: Securable[] = [];
  await meter.each(changes, (change) => {
    const section = SECTION_OF[change.type];
    if (!section) return;
    if (change.before) losses.push(...lossesIn(before, change));
    const sample = sections[section][!change.after ? 'removed' : change.before ? 'changed' : 'added'];
    if (sample.total++ < SAMPLE_SIZE) sample.items.push(entryOf(change.after ? state : before, change));
    if (change.type === 'securable' && change.after && mayLookAlike(change.after.name)) oddlyNamed.push(change.after);
    if (change.type === 'grant' && change.after) noteIfIdle(change.after);
    if (change.type === 'securable' && change.after && !isKind(change.after.kind)) kinds.add(change.after.kind);
  });
  const principals = state.principals.values();
  const unlisted: string[] = [];
  await meter.each(principals, ({ name, membersUnknown }) => membersUnknown && unlisted.push(name));
  return {
    ...sections,
    changeCount: changes.length,
    losses,
    removesDefaults: removesDefaultsOfMain(draft),
    unrecognisedPrivileges: sampleOf(privileges),
    unrecognisedKinds: sampleOf(kinds),
    inapplicable: sampleOf(inapplicable),
    lookAlikes: sampleOf(await lookAlikesIn(draft, principals, oddlyNamed, meter)),
    groupsWithUnknownMembers: sampleOf(unlisted),
  };
}

/** `state` is the one before the change. */
function lossesIn(state: State, change: Change): Loss[] {
  const { type, before, after } = change;
  if (!after) return [{ what: type === 'securable' ? 'object' : (type as Loss['what']), ...entryOf(state, change) }];
  if (type === 'principal' && before?.active && !after.active)
    return [{ what: 'active account', kind: before.kind, name: before.name, note: '' }];
  if (type === 'securable' && before?.ownerId && before.ownerId !== after.ownerId)
    return [{ what: 'ownership', ...refOf(state, before), note: `by ${granteeName(state, before.ownerId)}` }];
  return [];
}

/** `state` is one that holds the fact. */
function entryOf(state: State, { type, before, after }: Change): Entry {
  switch (type) {
    case 'securable':
      return {
        ...refOf(state, (after ?? before) as Securable),
        note: before && after ? editOf(state, before, after) : '',
      };
    case 'principal': {
      const { kind, name } = (after ?? before) as Principal;
      if (after?.active === false && before?.active !== false) return { kind, name, note: 'deactivated' };
      return { kind, name, note: before?.membersUnknown && after?.membersUnknown === false ? 'members now known' : '' };
    }
    case 'membership': {
      const { groupId, memberId } = (after ?? before) as Membership;
      const { kind, name } = state.principal(memberId);
      return { kind, name, note: `in ${state.principal(groupId).name}` };
    }
    default: {
      const { securableId, privilege, granteeId } = (after ?? before) as Grant;
      return {
        ...refOf(state, state.securable(securableId)),
        note: `${privilege} for ${granteeName(state, granteeId)}`,
      };
    }
  }
}

function editOf(state: State, before: Securable, { kind, name, subtype, ownerId }: Securable): string {
  const edits = [
    before.kind !== kind && `was taken for a ${before.kind.toLowerCase()}`,
    before.subtype === null && subtype !== null && `known to be ${subtype.toLowerCase()}`,
    before.name !== name && `was named ${before.name}`,
    before.ownerId !== ownerId &&
      (ownerId === null ? 'owner now unknown' : `now owned by ${granteeName(state, ownerId)}`),
  ];
  return edits.filter(Boolean).join(', ') || 'its settings';
}
