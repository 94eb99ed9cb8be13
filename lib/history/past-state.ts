import { setTimeout } from 'node:timers/promises';
import type { Change } from '@/lib/evaluator/facts';
import { State } from '@/lib/evaluator/state/state';
import type { Reader } from '@/lib/gate/gate';
import { Pacer } from '@/lib/pacer';
import type { Store } from '@/lib/store/store';
import { countChanges, netChanges } from './net-changes';

/** Up to this many changes are undone anew for each question. */
const FEW_CHANGES = 5000;
/** A page asks several questions about one time, and its reader goes on to the next page. */
const KEPT_MS = 30_000;

interface Kept {
  readonly revision: number;
  readonly state: Promise<State>;
  /** Each until it ends. */
  readonly uses: Set<Promise<unknown>>;
  readonly eviction: AbortController;
}

/** One for each store, since it can take as much memory as the present. */
const kept = new WeakMap<Store, Kept>();

/** Runs `work` on a fork of the facts as a revision left them. */
export async function withStateAt<Result>(
  { store, state: present }: Pick<Reader, 'store' | 'state'>,
  revision: number,
  work: (past: State) => Result | Promise<Result>,
): Promise<Result> {
  if (kept.get(store)?.revision !== revision && (await countChanges(store, revision, present.revision)) <= FEW_CHANGES)
    return present.withFork(async (fork) => work(await rewind(store, fork, revision)));

  const { state, uses } = keptAt(store, revision);
  const use = state.then((past) => past.withFork(work));
  uses.add(use);
  return use;
}

function keptAt(store: Store, revision: number): Kept {
  const earlier = kept.get(store);
  if (earlier?.revision === revision) return earlier;
  earlier?.eviction.abort();

  const uses = new Set<Promise<unknown>>();
  const eviction = new AbortController();
  const forget = (): unknown => kept.get(store) === entry && kept.delete(store);
  // The read stays open for as long as its fork is wanted.
  const state = new Promise<State>((resolve, reject) => {
    const hold = async (fork: State): Promise<void> => {
      resolve(await nearestWayTo(store, fork, revision));
      while (uses.size > 0) {
        const ending = Promise.allSettled(uses);
        uses.clear();
        await ending;
        await setTimeout(KEPT_MS, null, { ref: false, signal: eviction.signal }).catch(() => null);
      }
      forget();
    };
    store.read(hold).catch(reject).finally(forget);
  });
  const entry: Kept = { revision, state, uses, eviction };
  kept.set(store, entry);
  return entry;
}

/** Back from the present or forward from nothing, whichever has fewer changes. */
async function nearestWayTo(store: Store, fork: State, revision: number): Promise<State> {
  if ((await countChanges(store, revision, fork.revision)) <= (await countChanges(store, 0, revision)))
    return rewind(store, fork, revision);
  const state = new State();
  await replace(state, await netChanges(store, 0, revision), 'before', 'after');
  return Object.assign(state, { revision });
}

async function rewind(store: Store, fork: State, revision: number): Promise<State> {
  await replace(fork, await netChanges(store, revision, fork.revision), 'after', 'before');
  return Object.assign(fork, { revision });
}

type Side = 'before' | 'after';

/** As `State.apply` does, removals first, but letting other requests in. */
async function replace(state: State, changes: readonly Change[], from: Side, to: Side): Promise<void> {
  const pacer = new Pacer();
  for (const change of changes) {
    if (change[from]) state.apply([{ type: change.type, before: change[from], after: null } as Change]);
    if (pacer.isDue) await pacer.pause();
  }
  for (const change of changes) {
    if (change[to]) state.apply([{ type: change.type, before: null, after: change[to] } as Change]);
    if (pacer.isDue) await pacer.pause();
  }
}
