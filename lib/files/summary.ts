import type { Draft } from '@/lib/commands/draft';
import { removesDefaultsOfMain } from '@/lib/commands/import/defaults';
import type { Change, Grant, Membership, Principal, Securable } from '@/lib/evaluator/facts';
import { isKind } from '@/lib/evaluator/kinds';
import { memo } from '@/lib/evaluator/memo';
import { granteeName, inWords, refOf } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import { isPrivilege } from '@/lib/evaluator/privileges';
import type { State } from '@/lib/evaluator/state/state';
import { listInWords } from '@/lib/evaluator/words';
import { Pacer } from '@/lib/pacer';
import { SAMPLE_SIZE, sampleOf, type Entry, type Section, type SECTIONS, type Summary } from './report';

const SECTION_OF: Partial<Record<Change['type'], (typeof SECTIONS)[number]>> = {
  securable: 'objects',
  principal: 'principals',
  membership: 'memberships',
  grant: 'grants',
};

function emptySection(): Section {
  return { removed: sampleOf([]), changed: sampleOf([]), added: sampleOf([]) };
}

export async function summaryOf(draft: Draft): Promise<Summary> {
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
  const pacer = new Pacer();
  for (const change of changes) {
    const section = SECTION_OF[change.type];
    if (!section) continue;
    const sample = sections[section][!change.after ? 'removed' : change.before ? 'changed' : 'added'];
    if (sample.total++ < SAMPLE_SIZE) sample.items.push(entryOf(change.after ? state : before, change));
    if (change.type === 'grant' && change.after) noteIfIdle(change.after);
    if (change.type === 'securable' && change.after && !isKind(change.after.kind)) kinds.add(change.after.kind);
    await pacer.pause();
  }
  const principals = state.principals.values();
  const unlisted = principals.filter(({ membersUnknown }) => membersUnknown);
  return {
    ...sections,
    changeCount: changes.length,
    removesDefaults: removesDefaultsOfMain(draft),
    unrecognisedPrivileges: sampleOf(privileges),
    unrecognisedKinds: sampleOf(kinds),
    inapplicable: sampleOf(inapplicable),
    lookAlikes: sampleOf(lookAlikesIn(principals, before.lastId)),
    groupsWithUnknownMembers: sampleOf(unlisted.map(({ name }) => name)),
  };
}

/** Such names may be two groups, or a slip that leaves one with the grants and the other with the members. */
function lookAlikesIn(principals: readonly Principal[], lastOldId: number): string[] {
  const byLook = new Map<string, Principal[]>();
  for (const principal of principals) {
    const look = principal.name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\p{Cf}|\s(?=\s)|[.,;]$/gu, '');
    memo(byLook, look, () => []).push(principal);
  }
  return [...byLook.values()]
    .filter((alike) => alike.length > 1 && alike.some(({ id }) => id > lastOldId))
    .map((alike) => listInWords(alike.map(({ name }) => `'${name}'`)));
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

function editOf(state: State, before: Securable, { kind, name, ownerId }: Securable): string {
  const edits = [
    before.kind !== kind && `was taken for a ${before.kind.toLowerCase()}`,
    before.name !== name && `was named ${before.name}`,
    before.ownerId !== ownerId &&
      (ownerId === null ? 'owner now unknown' : `now owned by ${granteeName(state, ownerId)}`),
  ];
  return edits.filter(Boolean).join(', ') || 'its settings';
}
