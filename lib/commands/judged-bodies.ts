import type { Change } from '@/lib/evaluator/facts';
import type { BodyChecker } from '@/lib/evaluator/sources';
import type { State } from '@/lib/evaluator/state/state';

/**
 * Which views and routines can run, kept across the changes of a draft that cannot alter that. Otherwise each view of
 * a chain would have all those below it judged again.
 */
export class JudgedBodies {
  private readonly checkers = new Map<number, BodyChecker>();
  /** An object that was made after the checkers were last lent, and so has not been judged. */
  private unjudgedId = 0;

  constructor(private readonly state: State) {}

  lend(): Map<number, BodyChecker> {
    this.unjudgedId = 0;
    return this.checkers;
  }

  note(change: Change): void {
    if (this.checkers.size === 0) return;
    if (!this.leavesBodies(change)) this.checkers.clear();
    else if (change.type === 'securable') this.unjudgedId = change.after?.id ?? 0;
  }

  private leavesBodies({ type, before, after }: Change): boolean {
    if (type === 'detail') return true;
    if (before || !after) return false;
    if (type === 'source') return after.securableId === this.unjudgedId;
    if (type === 'grant')
      return !this.state.children.get(after.securableId) && this.state.sourcesAt.count(after.securableId) === 0;
    return type === 'securable' || type === 'principal';
  }
}
