import { randomUUID } from 'node:crypto';
import type { Draft } from '@/lib/commands/draft';
import { grantsOf } from '@/lib/commands/grants';
import type { Author } from '@/lib/commands/metastore';
import { memo } from '@/lib/evaluator/memo';
import { refOf } from '@/lib/evaluator/names';
import type { Step } from '@/lib/evaluator/outbox';
import { placeOf } from '@/lib/evaluator/place';
import { goesWithAllPrivileges } from '@/lib/evaluator/privileges';
import { inBatches } from '@/lib/store/batches';
import type { Db } from '@/lib/store/db';
import { cancelParts, OPEN, stepOf, type PartRow } from './parts';

/** What a write left for upstream to do. */
export interface Waiting {
  /** The intent's. */
  id: string;
  parts: number;
}

export interface IntentHeader extends Author {
  reviewId?: string;
  /** Who stands behind a step, where that is not the actor alone. */
  decidersOf?: (step: Step) => number[];
}

/** Saves steps for upstream, in the transaction of the write that decided them. */
export async function saveIntent(
  tx: Db,
  draft: Draft,
  header: IntentHeader,
  planned: readonly Step[],
): Promise<Waiting | undefined> {
  const steps = await overrule(tx, draft, [...planned, ...blindRevokes(draft, planned)]);
  if (steps.length === 0) return undefined;
  const { before: state, now } = draft;
  const { principalId: actorId, door, reason, requestId, reviewId, decidersOf } = header;
  const id = randomUUID();
  const actorName = actorId === null ? null : state.principal(actorId).name;
  await tx.intent.create({ data: { id, createdAt: now, actorId, actorName, door, reason, requestId, reviewId } });
  await inBatches(steps, async (batch) => {
    const data = batch.map((step) => {
      const { kind, name } = refOf(state, state.securable(step.securableId));
      return {
        ...step,
        intentId: id,
        objectKind: kind,
        objectName: name,
        principalName: (state.principals.get(step.principalId) ?? state.securable(step.principalId)).name,
        deciderIds: JSON.stringify(decidersOf?.(step) ?? (actorId === null ? [] : [actorId])),
        status: 'waiting',
        dueAt: now,
      };
    });
    return [await tx.intentPart.createMany({ data })];
  });
  return { id, parts: steps.length };
}

/** What was asked for and changed nothing in the mirror. */
function idleSteps({ revokes, restated }: Draft): Step[] {
  const named = revokes.filter((revoke) => !('id' in revoke));
  return [
    ...named.map(({ securableId, granteeId, privilege }): Step => {
      return { action: 'revoke', securableId, principalId: granteeId, privilege, expiresAt: null, grantId: null };
    }),
    ...restated.map((asked): Step => ({ ...asked, action: asked.privilege ? 'grant' : 'transfer', grantId: null })),
  ];
}

/** The revokes of what the mirror lacks. Upstream may have granted it since the last sync, or out of a sync's sight. */
function blindRevokes(draft: Draft, planned: readonly Step[]): Step[] {
  const keyOf = ({ securableId, principalId }: Step, privilege: string): string =>
    `${securableId} ${principalId} ${privilege}`;
  const idle = idleSteps(draft);
  const decided = new Set(
    [...planned, ...idle.filter(({ action }) => action === 'grant')].flatMap((step) => [
      keyOf(step, step.privilege),
      // Clients set a list of privileges by removing this one and adding the list.
      ...(step.action === 'grant' ? [keyOf(step, 'ALL PRIVILEGES')] : []),
    ]),
  );
  const relisted = new Set([...planned, ...idle].flatMap((step) => (step.action === 'grant' ? keyOf(step, '') : [])));
  const isSweep = (step: Step): boolean => step.privilege === 'ALL PRIVILEGES' && !relisted.has(keyOf(step, ''));
  // By name, or what upstream holds unseen would be granted again as a neighbour of ALL PRIVILEGES.
  const swept = idle
    .filter(isSweep)
    .flatMap((step) =>
      [...placeOf(draft.state, draft.state.securable(step.securableId)).shape.privileges]
        .filter(goesWithAllPrivileges)
        .map((privilege) => ({ ...step, privilege })),
    );
  return [...idle, ...swept].filter((step) => {
    const key = keyOf(step, step.privilege);
    return step.action === 'revoke' && !decided.has(key) && decided.add(key);
  });
}

function goesAgainst(later: Step, earlier: Step): boolean {
  if (later.action === 'transfer') return earlier.action === 'transfer' && earlier.principalId !== later.principalId;
  if (earlier.principalId !== later.principalId || earlier.action === 'transfer') return false;
  if (earlier.action === later.action || later.grantId !== null || earlier.grantId !== null) return false;
  return earlier.privilege === later.privilege;
}

/**
 * The later decision wins: an open part that it goes against is cancelled. The contrary step is saved even if the
 * mirror never had the earlier one, since that may have reached upstream unseen.
 */
async function overrule(tx: Db, draft: Draft, planned: readonly Step[]): Promise<Step[]> {
  const idle = idleSteps(draft);
  const objectIds = [...new Set([...planned, ...idle].map(({ securableId }) => securableId))];
  const open = await inBatches(objectIds, (ids) =>
    tx.intentPart.findMany({ where: { securableId: { in: ids }, ...OPEN } }),
  );
  const [plannedOn, idleOn] = [planned, idle].map(byObject) as [Map<number, Step[]>, Map<number, Step[]>];
  const steps = [...planned];
  const overruled: PartRow[] = [];
  for (const part of open) {
    const earlier = stepOf(part);
    const decided = memo(plannedOn, part.securableId, () => []);
    const contrary = idleOn
      .get(part.securableId)
      ?.map((step) => (sweepsAway(step, earlier) ? { ...step, privilege: earlier.privilege } : step))
      .findLast((step) => goesAgainst(step, earlier));
    const add = (step: Step): unknown => decided.push(step) && steps.push(step);
    if (contrary && !decided.some((step) => isAboutSame(step, contrary))) add(contrary);
    const winner = decided.find((step) => goesAgainst(step, earlier)) ?? contrary;
    if (!winner) continue;
    overruled.push(part);
    if (winner.expiresAt === null) continue;
    // Access for a while does not bring back the grants that were being revoked.
    for (const { id, privilege, expiresAt } of grantsOf(draft.before, part.securableId, part.principalId)) {
      if (privilege === part.privilege && expiresAt !== winner.expiresAt) add({ ...earlier, grantId: id });
    }
  }
  await inBatches(overruled, async (batch) => [
    await cancelParts(tx, { id: { in: batch.map(({ id }) => id) } }, 'A later change overruled it.', draft.now),
  ]);
  return steps;
}

function sweepsAway({ action, privilege }: Step, earlier: Step): boolean {
  return action === 'revoke' && privilege === 'ALL PRIVILEGES' && goesWithAllPrivileges(earlier.privilege);
}

function isAboutSame(a: Step, b: Step): boolean {
  return a.privilege === b.privilege && (a.action === 'transfer' || a.principalId === b.principalId);
}

function byObject(steps: readonly Step[]): Map<number, Step[]> {
  const found = new Map<number, Step[]>();
  for (const step of steps) memo(found, step.securableId, () => []).push(step);
  return found;
}
