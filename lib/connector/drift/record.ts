import type { Draft } from '@/lib/commands/draft';
import { METASTORE_ID, type Change, type Gap } from '@/lib/evaluator/facts';
import { levelsOf } from '@/lib/evaluator/names';
import { minuteOf } from '@/lib/evaluator/words';
import { Pacer } from '@/lib/pacer';
import { BulkWriter } from '@/lib/store/bulk';
import type { Db, Dialect } from '@/lib/store/db';

/** A run of a revision's changes that are accepted or reverted together. */
export interface FoundDrift {
  position: number;
  count: number;
  securableId: number | null;
  since: number;
}

/** What a change of access is about; null for one that is none, or that only follows from a creation or a drop. */
function subjectOf(
  { state }: Draft,
  { type, before, after }: Change,
): { securableId: number | null; key: string } | null {
  const exists = (id: number): boolean => (state.securables.get(id) ?? state.principals.get(id)) !== undefined;
  if (type === 'grant') {
    const { securableId = 0, granteeId = 0 } = after ?? before ?? {};
    return exists(securableId) && exists(granteeId) ? { securableId, key: `${securableId} ${granteeId}` } : null;
  }
  if (type === 'binding') {
    const { securableId = 0 } = after ?? before ?? {};
    return exists(securableId) ? { securableId, key: `${securableId} bindings` } : null;
  }
  if (type === 'membership') {
    const { id, groupId = 0, memberId = 0 } = after ?? before ?? {};
    return exists(groupId) && exists(memberId) ? { securableId: null, key: `${id}` } : null;
  }
  if (type === 'principal' && before && after) {
    const differs = before.active !== after.active || before.localOnly !== after.localOnly;
    return differs ? { securableId: null, key: `${after.id}` } : null;
  }
  if (type !== 'securable' || !before || !after) return null;
  const isTransfer = before.ownerId !== null && after.ownerId !== null && before.ownerId !== after.ownerId;
  const differs = isTransfer || before.isolated !== after.isolated || before.filtered !== after.filtered;
  return differs ? { securableId: after.id, key: `${after.id}` } : null;
}

/** The gaps that kept a change from being seen sooner. */
function gapsOver({ before, state }: Draft, securableId: number | null): Gap[] {
  const atTop = before.gapsAt.at(METASTORE_ID);
  if (securableId === null) return atTop.filter(({ part }) => part === 'PRINCIPALS');
  const levels = [METASTORE_ID, ...levelsOf(state, state.securable(securableId)).map(({ id }) => id)];
  return levels.flatMap((id, depth) => {
    const next = levels[depth + 1];
    const own = id === securableId ? /^(OBJECT|GRANTS|BINDINGS)$/ : /^OBJECT$/;
    const hidNext = next !== undefined && !before.securables.get(next);
    return before.gapsAt.at(id).filter(({ part }) => own.test(part) || (hidNext && part === 'CHILDREN'));
  });
}

/** The changes of access in a sync's draft. What is being read in full for the first time may be old, and is none. */
export async function driftIn(draft: Draft, lastRead: number): Promise<FoundDrift[]> {
  const found: FoundDrift[] = [];
  const pacer = new Pacer();
  let lastKey: string | undefined;
  for (const [position, change] of draft.changes().entries()) {
    if (pacer.isDue) await pacer.pause();
    const subject = subjectOf(draft, change);
    const last = found.at(-1);
    if (last && subject && subject.key === lastKey && last.position + last.count === position) {
      last.count++;
      continue;
    }
    if (!subject) continue;
    const { securableId } = subject;
    const gaps = gapsOver(draft, securableId);
    const closes = (gap: Gap): boolean => !draft.state.gapsAt.at(gap.securableId).some(({ id }) => id === gap.id);
    if (gaps.some((gap) => gap.since === 0 && closes(gap))) continue;
    found.push({
      position,
      count: 1,
      securableId,
      since: Math.min(lastRead, ...gaps.map(({ since }) => since || lastRead)),
    });
    lastKey = subject.key;
  }
  return found;
}

export async function saveDrift(
  tx: Db,
  dialect: Dialect,
  found: readonly FoundDrift[],
  when: { revision: number; until: number },
): Promise<void> {
  await new BulkWriter(tx, dialect).insert(
    'Drift',
    ['revision', 'position', 'count', 'securableId', 'since', 'until', 'status'],
    found.map((drift) => ({ status: 'open', ...drift, ...when })),
  );
}

/** The log's reason for what was found, since its own time is only when it was seen. */
export function reasonFor(since: number, until: number): string {
  return `Changed upstream between ${minuteOf(since)} and ${minuteOf(until)}`;
}
