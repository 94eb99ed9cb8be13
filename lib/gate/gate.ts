import type { Draft } from '@/lib/commands/draft';
import type { Author, Door, Written } from '@/lib/commands/metastore';
import { contextOf } from '@/lib/evaluator/context';
import { fail, isGrantlineError, type ErrorCode } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';
import { Viewer } from '@/lib/evaluator/viewer';
import { recordEvent } from '@/lib/store/security-events';
import type { Store, StoreWriteOptions } from '@/lib/store/store';

/** Someone whose credential has been verified. Whether they still exist is decided anew by each read and write. */
export interface Caller {
  store: Store;
  principalId: number;
  door: Door;
  workspace?: string;
  /** For the command line's questions, since the operator holds the database anyway. It never widens a write. */
  seesAll?: boolean;
}

/** One revision as a caller sees it. Valid only until the work that was given it ends. */
export interface Reader {
  viewer: Viewer;
  state: State;
  store: Store;
}

export type GateWriteOptions<Result> = StoreWriteOptions<Result> & Pick<Author, 'reason' | 'requestId'>;

/** NOT_FOUND is also the answer to a write on something hidden. */
const REFUSALS: readonly ErrorCode[] = ['PERMISSION_DENIED', 'NOT_FOUND', 'UNAUTHENTICATED'];

export function read<Result>(caller: Caller, work: (reader: Reader) => Result | Promise<Result>): Promise<Result> {
  const { store, workspace, seesAll } = caller;
  return store.read((state) => {
    const principal = activePrincipal(state, caller);
    return work({ viewer: new Viewer(contextOf(state, store.now(), workspace), principal, { seesAll }), state, store });
  });
}

export async function write<Result>(
  caller: Caller,
  plan: (draft: Draft) => Result | Promise<Result>,
  { reason, requestId, ...options }: GateWriteOptions<Result> = {},
): Promise<Written<Result>> {
  const { store, principalId, door, workspace } = caller;
  try {
    return await store.write(
      { principalId, door, workspace, reason, requestId },
      (draft) => {
        activePrincipal(draft.before, caller);
        return plan(draft);
      },
      options,
    );
  } catch (error) {
    if (!options.dryRun && isGrantlineError(error) && REFUSALS.includes(error.code)) {
      const principal = await store.read((state) => state.principals.get(principalId));
      const detail = `${error.code}: ${error.message}`;
      await store.transaction((tx) =>
        recordEvent(tx, { kind: 'write refused', at: store.now(), door, principal, detail }),
      );
    }
    throw error;
  }
}

function activePrincipal(state: State, { principalId }: Caller): Principal {
  const principal = state.principals.get(principalId);
  return principal?.active ? principal : fail('UNAUTHENTICATED', 'This account is deactivated or no longer exists.');
}
