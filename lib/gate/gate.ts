import type { Draft } from '@/lib/commands/draft';
import type { Door, WriteOptions, Written } from '@/lib/commands/metastore';
import { contextOf } from '@/lib/evaluator/context';
import { fail, isGrantlineError, type ErrorCode } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import type { Step } from '@/lib/evaluator/outbox';
import type { State } from '@/lib/evaluator/state/state';
import { Viewer } from '@/lib/evaluator/viewer';
import type { Db } from '@/lib/store/db';
import { recordEvent } from '@/lib/store/security-events';
import type { Store } from '@/lib/store/store';
import { carriedChanges, divert, requireSyncedOrLocal } from './divert';
import { saveIntent, type IntentHeader, type Waiting } from './intent';

/** Someone whose credential has been verified. Whether they still exist is decided anew by each read and write. */
export interface Caller {
  store: Store;
  principalId: number;
  door: Door;
  workspace?: string;
  /** The client's, over HTTP. */
  address?: string;
  /** The connector's SQL for what a write left for upstream. The doors supply it, since the connector imports the features. */
  sqlFor?: (caller: Caller, waiting: Waiting) => Promise<string>;
  /** For the command line's questions, since the operator holds the database anyway. It never widens a write. */
  seesAll?: boolean;
}

/** One revision as a caller sees it. Valid only until the work that was given it ends. */
export interface Reader {
  viewer: Viewer;
  state: State;
  store: Store;
}

export interface GateWriteOptions<Result>
  extends WriteOptions, Pick<IntentHeader, 'reason' | 'requestId' | 'reviewId'> {
  /** As the store's, and told what was left for upstream. */
  alongside?: (tx: Db, saved: Pick<GateWritten<Result>, 'revision' | 'result' | 'waiting'>) => Promise<unknown>;
  /** Who stands behind a step for upstream, where that is not the caller alone. */
  decidersOf?: (step: Step, result: Result) => number[];
}

export interface GateWritten<Result> extends Written<Result> {
  /** On a mirror, the grants and owners of the plan. They are not among `changes`, and are not facts yet. */
  waiting?: Waiting;
}

/** NOT_FOUND is also the answer to a write on something hidden. */
const REFUSALS: readonly ErrorCode[] = ['PERMISSION_DENIED', 'NOT_FOUND', 'UNAUTHENTICATED'];

export function read<Result>(caller: Caller, work: (reader: Reader) => Result | Promise<Result>): Promise<Result> {
  const { store, workspace, seesAll } = caller;
  return store.read((state) => {
    const principal = activePrincipal(state, caller);
    return work({ viewer: new Viewer(contextOf(state, store.now(), workspace), principal, { seesAll }), state, store });
  });
}

/** On a mirror, where the store would refuse them, grants and owners wait for upstream as an intent. */
export async function write<Result>(
  caller: Caller,
  plan: (draft: Draft) => Result | Promise<Result>,
  { reason, requestId, reviewId, alongside, decidersOf, ...options }: GateWriteOptions<Result> = {},
): Promise<GateWritten<Result>> {
  const { store, principalId, door, workspace } = caller;
  const author = { principalId, door, workspace, reason, requestId };
  let waiting: Waiting | undefined;
  try {
    const written = await store.write(
      author,
      async (draft) => {
        activePrincipal(draft.before, caller);
        const result = await plan(draft);
        requireSyncedOrLocal(draft);
        const carried = draft.before.upstream ? carriedChanges(draft) : null;
        return { draft, result, steps: carried && !options.dryRun ? divert(draft, carried) : null };
      },
      {
        ...options,
        isIdle: ({ steps }) => !steps && !alongside,
        async alongside(tx, { revision, result: { draft, result, steps } }) {
          const header = { ...author, reviewId, decidersOf: decidersOf && ((step: Step) => decidersOf(step, result)) };
          waiting = steps ? await saveIntent(tx, draft, header, steps) : undefined;
          await alongside?.(tx, { revision, result, waiting });
        },
      },
    );
    return { ...written, result: written.result.result, ...(waiting && { waiting }) };
  } catch (error) {
    if (!options.dryRun) await recordIfRefusal(caller, error);
    throw error;
  }
}

/** To `catch` a check that comes before a write, so that its refusal is on record like the write's own. */
export function refusing(caller: Caller): (error: unknown) => Promise<never> {
  return async (error) => {
    await recordIfRefusal(caller, error);
    throw error;
  };
}

async function recordIfRefusal({ store, principalId, door, address }: Caller, error: unknown): Promise<void> {
  if (!isGrantlineError(error) || !REFUSALS.includes(error.code)) return;
  const principal = await store.read((state) => state.principals.get(principalId));
  const detail = `${error.code}: ${error.message}`;
  await store.transaction((tx) =>
    recordEvent(tx, { kind: 'write refused', at: store.now(), door, principal, address, detail }),
  );
}

function activePrincipal(state: State, { principalId }: Caller): Principal {
  const principal = state.principals.get(principalId);
  return principal?.active ? principal : fail('UNAUTHENTICATED', 'This account is deactivated or no longer exists.');
}
