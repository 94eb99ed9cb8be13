import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import { fromAnywhere } from '@/lib/evaluator/approval';
import type { Refusal } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { granteeName, inWords, refOf, type ObjectRef } from '@/lib/evaluator/names';
import { refusalToCancel, refusalToRetry, seesStep, type Step } from '@/lib/evaluator/outbox';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { isPushed, OPEN, PART_STATUSES, stepOf, type PartStatus } from '@/lib/gate/parts';
import { Pacer } from '@/lib/pacer';
import { decodeJsonCursor, encodeCursor, MAX_PAGE_SIZE, pageFields, pageSize } from '@/lib/paging';
import { objectFields } from '@/lib/questions/fields';
import { question, timeCell } from '@/lib/questions/question';
import { timeOf } from '@/lib/requests/case';
import type { Prisma } from '@/lib/store/db';
import { isPossible } from './steps';

const ROWS_PER_QUERY = 500;
/** For someone who sees few of them, a page may end early. */
const MAX_SCANNED = 20_000;

export type FullPart = Prisma.IntentPartGetPayload<{ include: { intent: true } }>;

export const changeIdField = storableText(64);

/** `open` is waiting or failed. `change` is the id that a write gave, and `request` an access request's. */
export const outboxInput = z.strictObject({
  status: z.enum(['open', 'all', ...PART_STATUSES]).default('open'),
  change: changeIdField.optional(),
  request: changeIdField.optional(),
  kind: objectFields.kind.optional(),
  name: objectFields.name,
  ...pageFields,
});

export interface OutboxPart extends ObjectRef, Pick<Step, 'action'> {
  id: number;
  /** Shared by the parts that were decided together. */
  change: string;
  sentence: string;
  /** The caller sees the object, so it can be linked to. */
  objectVisible: boolean;
  principal: string;
  privilege: string | null;
  until: number | null;
  status: PartStatus;
  /** Why it failed or was cancelled. */
  note: string | null;
  /** After a try that failed, when the next one is. */
  retryAt: number | null;
  createdAt: number;
  closedAt: number | null;
  /** Null for an expiry. */
  actor: string | null;
  reason: string | null;
  requestId: string | null;
  revision: number | null;
  refusals: Record<'retry' | 'cancel', Refusal>;
}

export interface Outbox {
  items: OutboxPart[];
  next: string | null;
  /** Only the caller's own, and those on objects whose grants it sees. */
  limited: boolean;
}

export function isShown(viewer: Viewer, part: FullPart): boolean {
  return seesStep(viewer, stepOf(part), part.intent.actorId);
}

/** Why nobody can, as the part stands. */
export function obstaclesTo(part: FullPart): OutboxPart['refusals'] {
  const { status, attempts } = part;
  const closed = OPEN.status.in.includes(status) ? null : `This is already ${status}.`;
  const isWaiting = status === 'waiting';
  return {
    retry: closed ?? (isWaiting && attempts === 0 ? 'This has not failed.' : null),
    cancel: closed ?? (isWaiting && isPushed(part) ? 'This may already have reached the connected metastore.' : null),
  };
}

export function refusalsOf(viewer: Viewer, part: FullPart): OutboxPart['refusals'] {
  const { retry, cancel } = obstaclesTo(part);
  return {
    retry: retry ?? refusalToRetry(viewer, stepOf(part), part.intent.actorId),
    cancel: cancel ?? refusalToCancel(viewer, stepOf(part), part.intent.actorId),
  };
}

function sentenceOf({ action, privilege }: Step, object: ObjectRef, principal: string): string {
  if (action === 'transfer') return `Make ${principal} the owner of ${inWords(object)}`;
  return action === 'grant'
    ? `Grant ${privilege} on ${inWords(object)} to ${principal}`
    : `Revoke ${privilege} on ${inWords(object)} from ${principal}`;
}

/** The cause of a failure may give the object's new name, and whoever decided the part need not see it any more. */
export function noteOnceRenamed(state: State, { securableId, objectName }: FullPart): string | undefined {
  const object = state.securables.get(securableId);
  if (!object || refOf(state, object).name === objectName) return undefined;
  return 'Those who manage its object can see the cause in the outbox.';
}

function viewOf(viewer: Viewer, part: FullPart): OutboxPart {
  const { state } = viewer;
  const { intent } = part;
  const step = stepOf(part);
  const object = state.securables.get(part.securableId);
  const objectVisible = object !== undefined && viewer.sees(object);
  const ref = objectVisible ? refOf(state, object) : { kind: part.objectKind, name: part.objectName };
  const hiddenNote = objectVisible || part.attempts === 0 ? undefined : noteOnceRenamed(state, part);
  const principal =
    objectVisible && isPossible(state, step) ? granteeName(state, part.principalId) : part.principalName;
  return {
    id: part.id,
    change: intent.id,
    sentence: sentenceOf(step, ref, principal),
    action: step.action,
    ...ref,
    objectVisible,
    principal,
    privilege: step.privilege || null,
    until: step.expiresAt,
    status: part.status as PartStatus,
    note: part.note && (hiddenNote ?? part.note),
    retryAt: part.attempts > 0 ? timeOf(part.dueAt) : null,
    createdAt: Number(intent.createdAt),
    closedAt: timeOf(part.closedAt),
    actor: intent.actorName,
    reason: intent.reason,
    requestId: intent.requestId,
    revision: part.revision,
    refusals: refusalsOf(viewer, part),
  };
}

async function listOutbox(reader: Reader, input: z.output<typeof outboxInput>): Promise<Outbox> {
  const viewer = fromAnywhere(reader.viewer);
  const { status, change, request, kind, name, cursor } = input;
  if (kind === undefined && name) fail('INVALID', "Give 'kind' with 'name'.");
  const where: Prisma.IntentPartWhereInput = {
    ...(status === 'open' ? OPEN : status !== 'all' && { status }),
    intentId: change,
    ...(request !== undefined && { intent: { requestId: request } }),
    securableId: kind === undefined ? undefined : reader.viewer.find({ kind, name }).id,
  };
  const limit = Math.min(pageSize(input), MAX_PAGE_SIZE);
  const limited = !viewer.hasFullView;
  const items: OutboxPart[] = [];
  const pacer = new Pacer();
  let before = cursor ? decodeJsonCursor(cursor, z.int32()) : undefined;
  const unfinished = (): Outbox => ({ items, next: encodeCursor(String(before)), limited });
  for (let scanned = 0; scanned < MAX_SCANNED; scanned += ROWS_PER_QUERY) {
    const rows = await reader.store.db.intentPart.findMany({
      where: { ...where, id: { lt: before } },
      include: { intent: true },
      orderBy: { id: 'desc' },
      take: ROWS_PER_QUERY,
    });
    for (const row of rows) {
      if (isShown(viewer, row)) {
        if (items.length === limit) return unfinished();
        items.push(viewOf(viewer, row));
      }
      before = row.id;
    }
    if (rows.length < ROWS_PER_QUERY) return { items, next: null, limited };
    await pacer.pause();
  }
  return unfinished();
}

/** Newest first. */
export const outboxQuestion = question({
  input: outboxInput,
  run: listOutbox,
  table: ({ items }) => ({
    columns: ['Change', 'Part', 'Status', 'What', 'Until', 'Decided by', 'Decided', 'Revision', 'Note'],
    rows: items.map(({ id, change, status, sentence, until, actor, createdAt, revision, note }) => [
      ...[change, id, status, sentence, timeCell(until)],
      ...[actor, timeCell(createdAt), revision, note],
    ]),
  }),
});

/** All that are open to someone who sees everything, and otherwise the viewer's own. */
export function countOpen({ viewer, store }: Reader, status?: 'waiting' | 'failed'): Promise<number> {
  const own = !fromAnywhere(viewer).hasFullView && { intent: { actorId: viewer.principal.id } };
  return store.db.intentPart.count({ where: { status: status ?? OPEN.status, ...own } });
}
