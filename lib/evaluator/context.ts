import type { Workspace } from './facts';
import { requireWorkspace } from './names';
import type { BodyChecker } from './sources';
import type { State } from './state/state';

export interface Moment {
  readonly state: State;
  /** Milliseconds since the epoch. */
  readonly now: number;
  /** For a time to come: grants end when they should, though a mirror's count until upstream drops them. */
  readonly asPlanned?: boolean;
}

/** Everything that an answer depends on besides the question. */
export interface Context extends Moment {
  /** Null when none is named. */
  readonly workspace: Workspace | null;
  /** By workspace. A draft keeps them across changes that cannot alter whether a body runs. */
  readonly bodyCheckers?: Map<number, BodyChecker>;
}

export function contextOf(state: State, now: number, workspaceName?: string): Context {
  return { state, now, workspace: workspaceName ? requireWorkspace(state, workspaceName) : null };
}
