import type { Context } from './context';
import type { Securable, Source } from './facts';
import { Holder, type Need } from './holding';
import { identitiesIn } from './identities';
import { placeOf } from './place';
import { bindingAllows, needsToUse, runsBody } from './requirements';

export type SourceFault =
  { source: Source; cause: 'DROPPED' | 'BINDING' | 'NESTED' } | { source: Source; cause: 'MISSING'; missing: Need[] };

export interface BodyCheck {
  /** The object's own sources that fail. */
  readonly faults: SourceFault[];
  /** At some level an import gave no owner or no sources. */
  unchecked: boolean;
}

interface Frame {
  readonly runnerId: number | null;
  readonly check: BodyCheck;
  /** Last first. */
  readonly remaining: Source[];
}

export function runsAsCaller(object: Securable): boolean {
  return object.kind === 'PROCEDURE' && object.subtype === 'INVOKER';
}

/** Whether the bodies of views and routines can run, from one workspace. Each is judged once. */
export class BodyChecker {
  private readonly checks = new Map<string, BodyCheck>();
  private readonly open = new Set<BodyCheck>();

  constructor(
    private readonly context: Context,
    private readonly workspaceId: number,
  ) {}

  /** With a stack of its own, since views can nest deeper than calls can. */
  check(object: Securable, callerId: number | null): BodyCheck {
    const stack: Frame[] = [];
    const result = this.enter(object, callerId, stack);
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const source = frame.remaining.at(-1);
      if (!source) {
        this.open.delete(frame.check);
        stack.pop();
      } else if (this.judge(source, frame, stack)) {
        frame.remaining.pop();
      }
    }
    return result;
  }

  private enter(object: Securable, callerId: number | null, stack: Frame[]): BodyCheck {
    const runnerId = runsAsCaller(object) ? callerId : object.ownerId;
    const key = `${object.id} ${runnerId}`;
    let check = this.checks.get(key);
    if (!check) {
      check = { faults: [], unchecked: object.sourcesUnknown || runnerId === null };
      const remaining = check.unchecked ? [] : this.context.state.sourcesOf.at(object.id);
      this.checks.set(key, check);
      this.open.add(check);
      stack.push({ runnerId, check, remaining: remaining.sort((a, b) => b.id - a.id) });
    }
    return check;
  }

  /** False when the source's own body has to be judged first. */
  private judge(source: Source, { runnerId, check }: Frame, stack: Frame[]): boolean {
    const fault = this.directFault(source, runnerId as number);
    if (fault) {
      check.faults.push(fault);
      return true;
    }
    const target = this.context.state.securable(source.targetId as number);
    if (!runsBody(target, source.privilege)) return true;
    const depth = stack.length;
    const nested = this.enter(target, runnerId, stack);
    if (stack.length > depth) return false;
    // One that is still open lies on a cycle.
    if (this.open.has(nested) || nested.faults.length > 0) check.faults.push({ source, cause: 'NESTED' });
    check.unchecked ||= nested.unchecked;
    return true;
  }

  private directFault(source: Source, runnerId: number): SourceFault | null {
    const { state } = this.context;
    if (source.targetId === null) return { source, cause: 'DROPPED' };
    const place = placeOf(state, state.securable(source.targetId));
    if (!bindingAllows(state, this.workspaceId, place, source.privilege)) return { source, cause: 'BINDING' };
    const runner = new Holder(this.context, identitiesIn(state, runnerId, this.workspaceId));
    const missing = needsToUse(place, source.privilege).filter((need) => !runner.holds(need));
    return missing.length > 0 ? { source, cause: 'MISSING', missing } : null;
  }
}
