import type { Context } from './context';
import type { Securable, Source } from './facts';
import { Holder, type Need } from './holding';
import { ANY_WORKSPACE, PLAIN_WORKSPACE } from './identities';
import { memo } from './memo';
import { placeOf } from './place';
import { bindingAllows, needsToUse, runsBody } from './requirements';

export type SourceFault =
  { source: Source; cause: 'DROPPED' | 'BINDING' | 'NESTED' } | { source: Source; cause: 'MISSING'; missing: Need[] };

export interface BodyCheck {
  /** The object's own sources that fail. */
  readonly faults: SourceFault[];
  /** At some level an import gave no owner or no sources. */
  unchecked: boolean;
  /** It could come out otherwise from another workspace. */
  variesByWorkspace: boolean;
}

interface Frame {
  readonly runnerId: number | null;
  readonly check: BodyCheck;
  /** Last first. */
  readonly remaining: Source[];
}

/** With more dependants than this beyond those judged, it is quicker to judge all again than to look for them. */
const FEW_DEPENDANTS = 16;

export function runsAsCaller(object: Securable): boolean {
  return object.kind === 'PROCEDURE' && object.subtype === 'INVOKER';
}

/** Whether the bodies of views and routines can run, from one workspace. Each is judged once. */
export class BodyChecker {
  /** By object, then by whose rights it runs with. */
  private readonly checks = new Map<number, Map<number | null, BodyCheck>>();
  private readonly open = new Set<BodyCheck>();

  /** What `other` has judged alike for every workspace is not judged again. */
  constructor(
    private readonly context: Context,
    private readonly workspaceId: number,
    private readonly other?: BodyChecker,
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

  /** After a change to this object alone: forgets its body, and those that were judged by way of it. */
  forget(objectId: number): void {
    const { checks } = this;
    const { sourcesAt } = this.context.state;
    checks.delete(objectId);
    const stale = [objectId];
    for (const id of stale) {
      if (sourcesAt.count(id) > checks.size + FEW_DEPENDANTS) return checks.clear();
      for (const { securableId } of sourcesAt.view(id)) if (checks.delete(securableId)) stale.push(securableId);
    }
  }

  private enter(object: Securable, callerId: number | null, stack: Frame[]): BodyCheck {
    const runnerId = runsAsCaller(object) ? callerId : object.ownerId;
    const known = this.other?.checks.get(object.id)?.get(runnerId);
    if (known && !known.variesByWorkspace) return known;
    const byRunner = memo(this.checks, object.id, () => new Map<number | null, BodyCheck>());
    let check = byRunner.get(runnerId);
    if (!check) {
      check = { faults: [], unchecked: object.sourcesUnknown || runnerId === null, variesByWorkspace: false };
      const remaining = check.unchecked ? [] : this.context.state.sourcesOf.at(object.id);
      byRunner.set(runnerId, check);
      this.open.add(check);
      stack.push({ runnerId, check, remaining: remaining.sort((a, b) => b.id - a.id) });
    }
    return check;
  }

  /** False when the source's own body has to be judged first. */
  private judge(source: Source, { runnerId, check }: Frame, stack: Frame[]): boolean {
    const fault = this.directFault(source, runnerId as number, check);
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
    check.variesByWorkspace ||= nested.variesByWorkspace || this.open.has(nested);
    return true;
  }

  private directFault(source: Source, runnerId: number, check: BodyCheck): SourceFault | null {
    const { state } = this.context;
    if (source.targetId === null) return { source, cause: 'DROPPED' };
    const place = placeOf(state, state.securable(source.targetId));
    check.variesByWorkspace ||= place.top.isolated;
    if (!bindingAllows(state, this.workspaceId, place, source.privilege)) return { source, cause: 'BINDING' };
    const missingIn = (workspaceId: number): Need[] => {
      const runner = new Holder(this.context, runnerId, workspaceId);
      return needsToUse(place, source.privilege).filter((need) => !runner.holds(need));
    };
    // A workspace's groups can only add to what is held without them.
    let missing = missingIn(PLAIN_WORKSPACE);
    if (missing.length > 0 && new Holder(this.context, runnerId, ANY_WORKSPACE).homes.length > 0) {
      check.variesByWorkspace = true;
      missing = missingIn(this.workspaceId);
    }
    return missing.length > 0 ? { source, cause: 'MISSING', missing } : null;
  }
}

/** Gives a checker for each workspace. They share what does not depend on it, so the state must stay as it is. */
export function bodyCheckersOf(context: Context): (workspaceId: number) => BodyChecker {
  const checkers = new Map<number, BodyChecker>();
  return (id) => memo(checkers, id, () => new BodyChecker(context, id, checkers.values().next().value));
}
