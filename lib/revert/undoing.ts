import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { fail } from '@/lib/evaluator/errors';
import type { Change, Facts, FactType, Principal, Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import { Pacer } from '@/lib/pacer';

export const UNSEEN = 'Only someone who can see all that this entry changed may revert it.';

/** A later change stands in the way. It is the last one to this fact, or to this section of an object's details. */
export class Overtaken extends Error {
  constructor(
    readonly securableId: number | null,
    readonly fact: { id: number } | { section: string },
  ) {
    super('A later change has overtaken the entry.');
  }
}

export interface Edit<Fact> {
  before: Fact;
  after: Fact;
}

/** What makes two facts of a type the same in all but their id. */
export const SAMENESS: { [Type in FactType]?: (fact: Facts[Type]) => string } = {
  grant: (grant) => `${grant.securableId} ${grant.granteeId} ${grant.expiresAt} ${grant.privilege}`,
  membership: ({ groupId, memberId }) => `${groupId} ${memberId}`,
  binding: ({ securableId, workspaceId }) => `${securableId} ${workspaceId}`,
  link: ({ kind, fromId, toId }) => `${kind} ${fromId} ${toId}`,
  detail: ({ securableId, section }) => `${securableId} ${section}`,
};

/** The entry that is reverted, and the draft that reverts it. */
export class Undoing {
  /** The ids of the facts that the entry added. */
  readonly addedIds = new Set<number>();
  /** The ids of the facts that it removed. */
  readonly removedIds = new Set<number>();
  /** What stays as it is, though the entry removed it. */
  readonly leftOut = { ended: 0, orphaned: 0 };
  /** A principal comes back under a new id. */
  readonly newIds = new Map<number, number>();
  private readonly byType = new Map<FactType, Change[]>();
  private readonly pacer = new Pacer();

  constructor(
    readonly draft: Draft,
    changes: readonly Change[],
    /** The highest id that had been given out after the entry. */
    readonly lastId: number,
    /** The full name that an object had when a later entry dropped it. */
    readonly nameOfDropped: (id: number) => Promise<string>,
  ) {
    for (const change of withRemakesAsEdits(changes)) {
      memo(this.byType, change.type, () => []).push(change);
      if (!change.before && change.after) this.addedIds.add(change.after.id);
      if (change.before && !change.after) this.removedIds.add(change.before.id);
    }
  }

  get state(): State {
    return this.draft.state;
  }

  changes<Type extends FactType>(type: Type): { before: Facts[Type] | null; after: Facts[Type] | null }[] {
    return (this.byType.get(type) ?? []) as never;
  }

  added<Type extends FactType>(type: Type): Facts[Type][] {
    return this.changes(type).flatMap(({ before, after }) => (!before && after ? [after] : []));
  }

  removed<Type extends FactType>(type: Type): Facts[Type][] {
    return this.changes(type).flatMap(({ before, after }) => (before && !after ? [before] : []));
  }

  edited<Type extends FactType>(type: Type): Edit<Facts[Type]>[] {
    return this.changes(type).flatMap(({ before, after }) => (before && after ? [{ before, after }] : []));
  }

  /** None of these was created or dropped by the entry. What hangs on one that was, goes or comes with it. */
  survives(...ids: number[]): boolean {
    return ids.every((id) => !this.addedIds.has(id) && !this.removedIds.has(id));
  }

  /** A tie of something that comes back is left out when its other end has been dropped since, as it would have been. */
  isOrphaned(...ends: number[]): boolean {
    const isGone = (id: number): boolean =>
      !this.state.securables.get(id) && !this.state.principals.get(this.newIds.get(id) ?? id);
    const isOrphaned = ends.some((id) => this.removedIds.has(id)) && ends.some(isGone);
    if (isOrphaned) this.leftOut.orphaned++;
    return isOrphaned;
  }

  object(id: number): Securable {
    const object = this.state.securables.get(id);
    if (!object) throw new Overtaken(id, { id });
    return object;
  }

  /** A command's refusal repeats the name that it was given, so none is given a hidden one. */
  ref(id: number): ObjectRef {
    const object = this.object(id);
    return this.draft.viewer().sees(object) ? refOf(this.state, object) : fail('PERMISSION_DENIED', UNSEEN);
  }

  principal(id: number): Principal {
    const principal = this.state.principals.get(this.newIds.get(id) ?? id);
    if (!principal) throw new Overtaken(null, { id });
    return principal;
  }

  isActor(principalId: number): boolean {
    return this.draft.viewer().subject.holder().is(principalId);
  }

  async run(command: Command): Promise<void> {
    await runCommand(this.draft, command);
    await this.pace();
  }

  /** Lets other requests through, now and then. */
  pace(): Promise<void> {
    return this.pacer.pause();
  }
}

/** A script can remove a fact and add it again. Undone as two changes, the addition would be no change at all. */
function withRemakesAsEdits(changes: readonly Change[]): Change[] {
  const keyOf = ({ type, before, after }: Change): string | undefined => {
    const key = (SAMENESS[type] as ((fact: unknown) => string) | undefined)?.(before ?? after);
    return key && `${type} ${key}`;
  };
  const removals = new Map<string | undefined, Change[]>();
  for (const change of changes) if (!change.after) memo(removals, keyOf(change), () => []).push(change);
  const others = changes
    .filter(({ after }) => after)
    .map((change) => {
      const key = change.before || removals.size === 0 ? undefined : keyOf(change);
      const removal = key === undefined ? undefined : removals.get(key)?.pop();
      return removal ? ({ ...change, before: removal.before } as Change) : change;
    });
  return [...others, ...[...removals.values()].flat()];
}
