import type { Step } from '@/lib/evaluator/outbox';
import type { State } from '@/lib/evaluator/state/state';
import type { PartRow } from '@/lib/gate/parts';
import { inBatches } from '@/lib/store/batches';
import type { Db } from '@/lib/store/db';

/** What upstream was seen to hold, by the mirror's ids. Undefined is for what was not seen, or only in part. */
export interface Observed {
  /** The head before the reading began. An object whose grants or owner the log has changed since is left alone. */
  revision: number;
  /** When the reading began. */
  at: number;
  /** With writing on, only what Grantline has sent can land: the same grant from another hand is not Grantline's. */
  writing: boolean;
  /** Where only a few objects were read. */
  objectIds?: readonly number[];
  /** Its SQL has not been handed over yet, so nothing that was seen is its doing. */
  unsentIntentId?: string;
  holds(state: State, securableId: number, granteeId: number, privilege: string): boolean | undefined;
  ownerOf(state: State, securableId: number): number | undefined;
}

/** Whether upstream has the privilege or the owner that a step is about. */
export function isSeenHeld(state: State, step: Step, observed: Observed): boolean | undefined {
  const { action, securableId, principalId, privilege } = step;
  if (action !== 'transfer') return observed.holds(state, securableId, principalId, privilege);
  const ownerId = observed.ownerOf(state, securableId);
  return ownerId === undefined ? undefined : ownerId === principalId;
}

/** Those of the parts' objects whose grants or owner changed after a revision, other than in `own`. */
export async function overtakenAmong(
  db: Db,
  parts: readonly PartRow[],
  since: number,
  own: number[],
): Promise<Set<unknown>> {
  const rows = await inBatches([...new Set(parts.map(({ securableId }) => securableId))], (ids) =>
    db.change.findMany({
      // Only a grant and a change of owner name both an object and a principal.
      where: { securableId: { in: ids }, revisionId: { gt: since }, principalId: { not: null } },
      select: { securableId: true, revisionId: true },
    }),
  );
  const ownRevisions = new Set(own);
  return new Set(rows.filter(({ revisionId }) => !ownRevisions.has(revisionId)).map(({ securableId }) => securableId));
}
