import type { Detail, Facts, FactType, Grant } from '@/lib/evaluator/facts';
import { isLive } from '@/lib/evaluator/holding';
import { memo } from '@/lib/evaluator/memo';
import type { State } from '@/lib/evaluator/state/state';
import { Overtaken, SAMENESS, type Undoing } from './undoing';

type Checked = Exclude<FactType, 'workspace' | 'detail'>;

interface Whereabouts<Fact> {
  /** The object that the log files its changes under. */
  subject(fact: Fact): number | null;
  /** The key of a group of facts that it would be in, and that group. */
  key(fact: Fact): number;
  group(state: State, key: number): readonly (Fact | undefined)[];
}

const noObject = (): null => null;
const ownId = ({ id }: { id: number }): number => id;
const objectId = ({ securableId }: { securableId: number }): number => securableId;

const WHEREABOUTS: { [Type in Checked]: Whereabouts<Facts[Type]> } = {
  securable: { subject: ownId, key: ownId, group: (state, id) => [state.securables.get(id)] },
  principal: { subject: noObject, key: ownId, group: (state, id) => [state.principals.get(id)] },
  governedTag: { subject: noObject, key: () => 0, group: (state) => state.governedTags.values() },
  membership: { subject: noObject, key: ({ memberId }) => memberId, group: (state, id) => state.groupsOf.at(id) },
  grant: { subject: objectId, key: objectId, group: (state, id) => state.grantsOn(id) },
  gap: { subject: objectId, key: objectId, group: (state, id) => state.gapsAt.at(id) },
  upstream: { subject: noObject, key: () => 0, group: (state) => [state.upstream ?? undefined] },
  binding: { subject: objectId, key: objectId, group: (state, id) => state.bindingsOf.at(id) },
  source: { subject: objectId, key: objectId, group: (state, id) => state.sourcesOf.at(id) },
  link: {
    subject: ({ kind, fromId }) => (kind === 'ASSIGN' ? null : fromId),
    key: ({ fromId }) => fromId,
    group: (state, id) => state.linksFrom.at(id),
  },
};

/** Throws `Overtaken` unless every fact is as the entry left it, and what it created has gained nothing since. */
export async function requireAsLeft(undoing: Undoing): Promise<void> {
  for (const type of Object.keys(WHEREABOUTS) as Checked[]) await requireFactsAsLeft(undoing, type);
  await requireDetailsAsLeft(undoing);
  await requireNothingGained(undoing);
}

function overtakenBy<Type extends Checked>(type: Type, fact: Facts[Type]): Overtaken {
  return new Overtaken(WHEREABOUTS[type].subject(fact), { id: fact.id });
}

async function requireFactsAsLeft<Type extends Checked>(undoing: Undoing, type: Type): Promise<void> {
  const { key, group, subject } = WHEREABOUTS[type];
  const sameness = SAMENESS[type];
  // By id, and those added after the entry also by what they say.
  const groups = new Map<number, Map<number | string, Facts[Type]>>();
  const neighboursOf = (fact: Facts[Type]): Map<number | string, Facts[Type]> =>
    memo(groups, key(fact), () => {
      const found = new Map<number | string, Facts[Type]>();
      for (const other of group(undoing.state, key(fact))) {
        if (other) found.set(other.id, other);
        if (other && sameness && other.id > undoing.lastId) found.set(sameness(other), other);
      }
      return found;
    });

  for (const { before, after } of undoing.changes(type)) {
    const fact = (after ?? before) as Facts[Type];
    // A source follows its target through drops and creations by itself.
    if (type === 'source' && ((before && after) || !undoing.survives(subject(fact) as number))) continue;
    // Nor has anyone overtaken a grant that ended by itself.
    if (type === 'grant' && after && !isLive(after as Grant, undoing.draft)) continue;
    const neighbours = neighboursOf(fact);
    const present = neighbours.get(fact.id) ?? (!after && sameness ? neighbours.get(sameness(fact)) : undefined);
    const isAsLeft = after ? present && isEqual(after, present) : !present;
    if (!isAsLeft) throw overtakenBy(type, present ?? fact);
    await undoing.pace();
  }
}

function isEqual<Fact extends object>(a: Fact, b: Fact): boolean {
  return (Object.keys(a) as (keyof Fact)[]).every((field) => a[field] === b[field]);
}

async function requireDetailsAsLeft(undoing: Undoing): Promise<void> {
  const { draft } = undoing;
  const left = new Map<number, Map<string, string | undefined>>();
  for (const { id } of undoing.added('securable')) left.set(id, new Map());
  for (const { before, after } of undoing.changes('detail')) {
    const { securableId, section } = (after ?? before) as Detail;
    memo(left, securableId, () => new Map<string, string | undefined>()).set(section, after?.value);
  }
  await draft.fetchDetails([...left.keys()]);
  for (const [id, sections] of left) {
    const present: Record<string, unknown> = await draft.details(id);
    for (const section of [...sections.keys(), ...(undoing.addedIds.has(id) ? Object.keys(present) : [])]) {
      if (JSON.stringify(present[section]) !== sections.get(section)) throw new Overtaken(id, { section });
    }
    await undoing.pace();
  }
}

async function requireNothingGained(undoing: Undoing): Promise<void> {
  const { state, addedIds, draft } = undoing;
  const ownedSince = new Set(undoing.edited('securable').map(({ after }) => after.id));
  const refuseOthers = <Type extends Checked>(type: Type, facts: readonly Facts[Type][]): void => {
    const gained = facts.find(({ id }) => !addedIds.has(id) && !ownedSince.has(id));
    if (gained) throw overtakenBy(type, gained);
  };
  const created = [...undoing.added('securable'), ...undoing.added('principal')];
  for (const { id } of created) {
    const grants = [...state.grantsOn(id), ...state.grantsTo.at(id)].filter((grant) => isLive(grant, draft));
    refuseOthers('securable', [...state.childrenOf(id), ...state.ownedBy.at(id)]);
    refuseOthers('grant', grants);
    refuseOthers('membership', [...state.groupsOf.at(id), ...state.membersOf.at(id)]);
    refuseOthers('binding', state.bindingsOf.at(id));
    refuseOthers('link', state.linksFrom.at(id));
    await undoing.pace();
  }
  for (const { id } of undoing.added('governedTag')) refuseOthers('link', state.linksTo.at(id));
}
