import type { Draft } from '@/lib/commands/draft';
import { METASTORE_ID, type Gap } from '@/lib/evaluator/facts';
import type { Store } from '@/lib/store/store';
import { Pacer } from '@/lib/pacer';
import { walk, type Failure, type Lack, type Seen } from '../crawl/reading';

const isSame = (a: Lack, b: Lack): boolean => a.part === b.part && a.cause === b.cause;

/** `lastRead` is when the sync before began. A gap that stays keeps its own time. */
function setGaps(draft: Draft, securableId: number, wanted: readonly Lack[], lastRead: number): void {
  const existing = draft.state.gapsAt.at(securableId);
  draft.remove(
    'gap',
    existing.filter((gap) => !wanted.some((lack) => isSame(lack, gap))),
  );
  const since = draft.before.securables.get(securableId) ? lastRead : 0;
  for (const [at, { part, cause }] of wanted.entries()) {
    if ([...existing, ...wanted.slice(0, at)].some((other) => isSame(other, { part, cause }))) continue;
    const earlier = existing.filter((gap) => gap.part === part && gap.cause !== 'UNEVALUATED').map((gap) => gap.since);
    draft.add('gap', { securableId, part, cause, since: Math.min(since, ...earlier) });
  }
}

/** Policies that could not be read again are still there, for all that is known. */
function lacksOf({ lacks = [] }: Seen, existing: readonly Gap[]): Lack[] {
  const isUnread = lacks.some(({ part, cause }) => part === 'POLICIES' && cause !== 'UNEVALUATED');
  const policies = existing.filter(({ part, cause }) => cause === 'UNEVALUATED' && /^(POLICIES|FILTERS)$/.test(part));
  return isUnread ? [...lacks, ...policies] : lacks;
}

/** `kept` are the objects that were not seen, and whose last good facts stay. */
export async function mirrorGaps(
  draft: Draft,
  root: Seen,
  kept: ReadonlyMap<number, Failure>,
  lastRead: number,
): Promise<void> {
  const { state } = draft;
  const pacer = new Pacer();
  await walk(root, (seen, parent) => {
    const id = seen.id as number;
    if (!parent || !(seen.lacks || state.gapsAt.count(id) > 0)) return;
    setGaps(draft, id, lacksOf(seen, state.gapsAt.at(id)), lastRead);
  });
  for (const [id, cause] of kept) {
    const others = state.gapsAt.at(id).filter(({ part }) => part !== 'OBJECT');
    setGaps(draft, id, [...others, { part: 'OBJECT', cause }], lastRead);
    if (pacer.isDue) await pacer.pause();
  }
  const causes = new Set<Gap['cause']>();
  for (const [id, gaps] of state.gapsAt.entries()) {
    if (!state.securables.get(id)) draft.remove('gap', gaps);
    else if (id !== METASTORE_ID)
      for (const { part, cause } of gaps) if (!/^(FILTERS|RULES)$/.test(part)) causes.add(cause);
  }
  const within = [...causes].map((cause): Lack => ({ part: 'WITHIN', cause }));
  setGaps(draft, METASTORE_ID, [...lacksOf(root, state.gapsAt.at(METASTORE_ID)), ...within], lastRead);
}

export function isWhollyStale({ part, securableId }: Gap): boolean {
  return part === 'OBJECT' && securableId === METASTORE_ID;
}

/** Puts a caveat on every answer, until a sync succeeds. */
export async function markWhollyStale(store: Store, lastRead: number, reason: string): Promise<void> {
  await store.write(
    { principalId: null, door: 'sync', reason },
    (draft) => {
      if (!draft.state.upstream || draft.state.gapsAt.at(METASTORE_ID).some(isWhollyStale)) return;
      draft.add('gap', { securableId: METASTORE_ID, part: 'OBJECT', cause: 'STALE', since: lastRead });
    },
    { pastMirrorRule: 'sync' },
  );
}
