import { treeKey } from '@/lib/access/tree-order';
import type { Finding } from '@/lib/evaluator/findings/finding';
import { searchFindings } from '@/lib/evaluator/findings/rules';
import { FINDING_TYPES, SEVERITIES, type FindingType } from '@/lib/evaluator/findings/types';
import { joined } from '@/lib/evaluator/lists';
import { compareText, partitionPoint } from '@/lib/evaluator/order';
import { TextLayer } from '@/lib/evaluator/state/text-layer';
import type { State } from '@/lib/evaluator/state/state';
import { withRoomyHeap } from '@/lib/heap';
import { log } from '@/lib/log';
import { sortKey } from '@/lib/paging';
import { Pacer } from '@/lib/pacer';
import type { Db } from '@/lib/store/db';
import { nextEndOfAGrant } from '@/lib/store/grant-ends';
import type { Store } from '@/lib/store/store';

/** Looking at the clock after every step would take longer than most steps do. */
const STEPS_PER_LOOK = 16;
/** A run that takes no longer than this is always waited for. */
const QUICK_MS = 1000;
/** Unasked, a slower one is repeated only after this many times as long as it took. */
const REST = 20;

export interface Listed {
  readonly finding: Finding;
  /** Gravest first, then by type, then as in the tree. */
  readonly order: string;
}

/** Every finding of one revision, whoever asks. */
export interface Run {
  readonly revision: number;
  /** The time that it was worked out for. */
  readonly at: number;
  readonly listed: readonly Listed[];
  readonly counts: Readonly<Record<FindingType, number>>;
  readonly byKey: Pick<ReadonlyMap<string, Finding>, 'get'>;
  /** When the next grant ends, and the findings may change without a revision. */
  readonly goodUntil: number;
}

/** Lets other requests in as it goes. */
export async function forEachPaced<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  const pacer = new Pacer();
  let steps = 0;
  for (const item of items) {
    visit(item);
    if (++steps % STEPS_PER_LOOK === 0 && pacer.isDue) await pacer.pause();
  }
}

/** The rules go through the tree in order, so this has little to move, and a sort at the end would hold the thread. */
function insert(sorted: Listed[], listed: Listed): void {
  const isBefore = ({ order }: Listed): boolean => compareText(order, listed.order) < 0;
  const last = sorted.at(-1);
  if (!last || isBefore(last)) sorted.push(listed);
  else sorted.splice(partitionPoint(sorted, isBefore), 0, listed);
}

/** `state` must hold still meanwhile, so pass a fork. */
async function runFindings(db: Db, state: State, now: number): Promise<Run> {
  const bySeverity = SEVERITIES.map((): Listed[] => []);
  // One large map would hold the thread each time that it grew.
  const byKey = new TextLayer<Finding>();
  const counts = Object.fromEntries(FINDING_TYPES.map((type) => [type, 0])) as Record<FindingType, number>;
  await forEachPaced(searchFindings(state, now), (finding) => {
    if (!finding) return;
    const rank = SEVERITIES.indexOf(finding.severity);
    const position = `${rank}${FINDING_TYPES.indexOf(finding.type).toString(36)}`;
    // The empty part puts a container's findings before those of what is in it.
    insert(bySeverity[rank] as Listed[], {
      finding,
      order: sortKey(position, treeKey(state, finding.object), '', finding.key),
    });
    byKey.set(finding.key, finding);
    counts[finding.type]++;
  });
  // If the database is ahead of the state, the run is out of date by its revision.
  const goodUntil = await nextEndOfAGrant(db, now);
  return { revision: state.revision, at: now, listed: joined(bySeverity), counts, byKey, goodUntil };
}

interface Started {
  readonly revision: number;
  readonly since: number;
  readonly run: Promise<Run>;
  isOver: boolean;
}

/** By store. A run under way is here too, so that callers who come meanwhile share it. */
const latest = new WeakMap<Store, Started>();
const finished = new WeakMap<Store, { run: Run; tookMs: number }>();

/** The findings of the store's present state, worked out once for each revision and each end of a grant. */
export async function currentRun(store: Store, state: State, now: number): Promise<Run> {
  const kept = latest.get(store);
  if (kept?.revision === state.revision && kept.since <= now) {
    const run = await kept.run.catch(() => null);
    if (run && now < run.goodUntil) return run;
    if (latest.get(store) !== kept) return currentRun(store, state, now);
  }
  const run = timedRun(store, state, now).finally(() => (started.isOver = true));
  const started: Started = { revision: state.revision, since: now, run, isOver: false };
  if (!kept || kept.revision <= state.revision) latest.set(store, started);
  return run;
}

async function timedRun(store: Store, state: State, now: number): Promise<Run> {
  const run = await withRoomyHeap(() => runFindings(store.db, state, now));
  if (run.revision >= (finished.get(store)?.run.revision ?? 0)) finished.set(store, { run, tookMs: store.now() - now });
  return run;
}

/** The current run where runs are quick. Otherwise the last, whose successor is started if it is due. */
export async function recentRun(store: Store, state: State, now: number): Promise<Run> {
  const started = latest.get(store);
  const isUnderWay = started !== undefined && !started.isOver;
  if (isUnderWay && !finished.has(store)) await started.run.catch(() => null);
  const last = finished.get(store);
  if (!last || last.tookMs <= QUICK_MS) return currentRun(store, state, now);
  if (!isUnderWay && now >= last.run.at + REST * last.tookMs)
    currentRun(store, state, now).catch((err: unknown) => log.error({ err }, 'A findings run failed'));
  return last.run;
}
