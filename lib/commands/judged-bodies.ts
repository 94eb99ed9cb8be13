import type { Change } from '@/lib/evaluator/facts';
import type { BodyChecker } from '@/lib/evaluator/sources';
import type { State } from '@/lib/evaluator/state/state';

/**
 * Which views and routines can run, kept across the changes of a draft that cannot alter that. Otherwise each view of
 * a chain would have all those below it judged again.
 */
export class JudgedBodies {
  private readonly checkers = new Map<number, BodyChecker>();

  constructor(private readonly state: State) {}

  lend(): Map<number, BodyChecker> {
    return this.checkers;
  }

  /** `change` has been applied. */
  note(change: Change): void {
    const { type, before, after } = change;
    if (this.checkers.size === 0 || type === 'detail' || (type === 'principal' && !before)) return;
    const objectId =
      type === 'securable'
        ? (after ?? before)?.id
        : (type === 'source' || type === 'grant') && (after ?? before)?.securableId;
    if (!objectId || this.state.children.get(objectId)) this.checkers.clear();
    else for (const checker of this.checkers.values()) checker.forget(objectId);
  }
}
