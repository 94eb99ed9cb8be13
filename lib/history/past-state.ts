import { inverse, type Change } from '@/lib/evaluator/facts';
import { State } from '@/lib/evaluator/state/state';
import type { Reader } from '@/lib/gate/gate';
import { withRoomyHeap } from '@/lib/heap';
import { Pacer } from '@/lib/pacer';
import type { Store } from '@/lib/store/store';
import { countChanges, netChanges } from './net-changes';

/** Up to this many changes are undone anew for each question. */
const FEW_CHANGES = 5000;
const CHANGES_PER_STEP = 2000;
/** A page asks several questions about one time, and its reader goes on to the next page. */
const KEPT_MS = 30_000;

interface Kept {
  readonly revision: number;
  readonly state: Promise<State>;
  readonly expiry: NodeJS.Timeout;
}

/** Next loads its own copy of this module, and only `globalThis` is shared with it. */
const shared = globalThis as { grantlinePasts?: WeakMap<Store, Kept> };
/** One for each store, since it can take as much memory as the present. */
const kept = (shared.grantlinePasts ??= new WeakMap());

/** A fork of the facts as a revision left them. */
export async function stateAt(
  { store, state: present }: Pick<Reader, 'store' | 'state'>,
  revision: number,
): Promise<State> {
  if (await holdAtMost(store, FEW_CHANGES, revision, present.revision)) return rewound(store, present, revision);
  let entry = kept.get(store);
  if (entry?.revision !== revision) {
    clearTimeout(entry?.expiry);
    const forget = (): unknown => kept.get(store) === entry && kept.delete(store);
    entry = {
      revision,
      state: withRoomyHeap(() => fromNearerEnd(store, present, revision)),
      expiry: setTimeout(forget, KEPT_MS).unref(),
    };
    entry.state.catch(forget);
    kept.set(store, entry);
  }
  const past = await entry.state;
  entry.expiry.refresh();
  return past.fork();
}

/** Every revision has a change, so a long stretch of the log need not be counted. */
async function holdAtMost(store: Store, changes: number, from: number, to: number): Promise<boolean> {
  return to - from <= changes && (await countChanges(store, from, to)) <= changes;
}

async function fromNearerEnd(store: Store, present: State, revision: number): Promise<State> {
  const isNearerNow =
    2 * revision < present.revision
      ? await holdAtMost(store, await countChanges(store, 0, revision), revision, present.revision)
      : !(await holdAtMost(store, await countChanges(store, revision, present.revision), 0, revision));
  if (isNearerNow) return rewound(store, present, revision);
  return moved(new State(), await netChanges(store, 0, revision), revision);
}

async function rewound(store: Store, present: State, revision: number): Promise<State> {
  const changes = await netChanges(store, revision, present.revision);
  const pacer = new Pacer();
  for (let start = 0; start < changes.length; start += CHANGES_PER_STEP) {
    changes.splice(start, CHANGES_PER_STEP, ...inverse(changes.slice(start, start + CHANGES_PER_STEP)));
    await pacer.pause();
  }
  return moved(present.fork(), changes, revision);
}

async function moved(state: State, changes: readonly Change[], revision: number): Promise<State> {
  const pacer = new Pacer();
  await state.applyPaced(changes, () => pacer.pause());
  state.revision = revision;
  return state;
}
