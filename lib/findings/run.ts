import { treeKey } from '@/lib/access/tree-order';
import type { Finding } from '@/lib/evaluator/findings/finding';
import { searchFindings } from '@/lib/evaluator/findings/rules';
import { placesIn } from '@/lib/evaluator/findings/scan';
import { FINDING_TYPES, SEVERITIES } from '@/lib/evaluator/findings/types';
import { isPastItsEnd } from '@/lib/evaluator/holding';
import { compareText } from '@/lib/evaluator/order';
import type { State } from '@/lib/evaluator/state/state';
import { sortKey } from '@/lib/paging';
import { Pacer } from '@/lib/pacer';

/** Looking at the clock after every step would take longer than most steps do. */
const STEPS_PER_LOOK = 16;

export interface Listed {
  readonly finding: Finding;
  /** Gravest first, then by type, then as in the tree. */
  readonly order: string;
}

/** Every finding of one revision, whoever asks. */
export interface Run {
  readonly listed: readonly Listed[];
  readonly byKey: ReadonlyMap<string, Finding>;
  /** When the next grant ends, and the findings may change without a revision. */
  readonly goodUntil: number;
}

/** Lets other requests in as it goes. */
export async function forEachPaced<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  const pacer = new Pacer();
  let steps = 0;
  for (const item of items) {
    visit(item);
    if (++steps % STEPS_PER_LOOK === 0) await pacer.pause();
  }
}

async function nextExpiry(state: State, now: number): Promise<number> {
  let next = Infinity;
  await forEachPaced(placesIn(state), ({ object }) => {
    for (const grant of state.grantsOn(object.id)) {
      if (!isPastItsEnd(grant, now)) next = Math.min(next, grant.expiresAt ?? Infinity);
    }
  });
  return next;
}

/** `state` must hold still meanwhile, so pass a fork. */
async function runFindings(state: State, now: number): Promise<Run> {
  const bySeverity = SEVERITIES.map((): Listed[] => []);
  const byKey = new Map<string, Finding>();
  await forEachPaced(searchFindings(state, now), (finding) => {
    if (!finding) return;
    const rank = SEVERITIES.indexOf(finding.severity);
    const position = `${rank}${FINDING_TYPES.indexOf(finding.type).toString(36)}`;
    // The empty part puts a container's findings before those of what is in it.
    bySeverity[rank]?.push({ finding, order: sortKey(position, treeKey(state, finding.object), '', finding.key) });
    byKey.set(finding.key, finding);
  });
  // The rules go through the tree in order, so this has little to do.
  const listed = bySeverity.flat().sort((a, b) => compareText(a.order, b.order));
  return { listed, byKey, goodUntil: await nextExpiry(state, now) };
}

/** By store. A run under way is here too, so that callers who come meanwhile share it. */
const latest = new WeakMap<object, { revision: number; since: number; run: Promise<Run> }>();

/** The findings of the store's present state, worked out once for each revision and each end of a grant. */
export async function currentRun(store: object, state: State, now: number): Promise<Run> {
  const kept = latest.get(store);
  if (kept?.revision === state.revision && kept.since <= now) {
    const run = await kept.run.catch(() => null);
    if (run && now < run.goodUntil) return run;
    if (latest.get(store) !== kept) return currentRun(store, state, now);
  }
  const run = runFindings(state, now);
  if (!kept || kept.revision <= state.revision) latest.set(store, { revision: state.revision, since: now, run });
  return run;
}
