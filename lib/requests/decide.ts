import { z } from 'zod';
import { requireImpact } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import { waitingReply, type WriteReply } from '@/lib/gate/reply';
import { fromAnywhere, type Wish } from '@/lib/evaluator/approval';
import { enforce } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Step } from '@/lib/evaluator/outbox';
import { isMasked } from '@/lib/evaluator/requests';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, refusing, write, type Caller } from '@/lib/gate/gate';
import { cancelParts, OPEN, PUSHED } from '@/lib/gate/parts';
import { timeField } from '@/lib/history/past';
import type { Db, Prisma, RequestApprovalRow } from '@/lib/store/db';
import { approvalBy, fulfil } from './approve';
import { reasonField } from './ask';
import { isComplete, keyOf, statusOf, type Case, type Progress } from './case';
import { getRequest, requestIdInput } from './list';
import { approvedNotices, sendNotices, toDeciders, toRequester, type Notice } from './notices';
import { warningTime } from './schedule';
import { findCase, requestOf, type AccessRequest } from './view';

/**
 * `reason` is the decider's note. An approver may give an `until` that is earlier than the one asked for, and the
 * `digest` of the preview that it was shown.
 */
export const decisionInput = requestIdInput.extend({
  reason: reasonField.optional(),
  until: timeField.optional(),
  digest: z.string().max(64).optional(),
});
export type DecisionInput = z.output<typeof decisionInput>;

export const DECISIONS = ['approve', 'deny', 'cancel'] as const;
export type Decision = (typeof DECISIONS)[number];

/** What a decision saves beside the facts. */
interface Outcome {
  update: Prisma.AccessRequestUpdateManyMutationInput;
  notices: Notice[];
  approvals?: RequestApprovalRow[];
  /** The note of an approval that leaves parts open goes to the thread. */
  comment?: string;
  /** Of an approval that makes the grants. */
  progress?: Progress;
}

const HANDED_OVER = 'The access is not there yet. You will be told when the connected metastore has it.';

export async function openCase(draft: Draft, db: Db, decision: Decision, id: string): Promise<[Viewer, Case]> {
  const viewer = fromAnywhere(draft.viewer());
  const found = await findCase(viewer, db, id);
  const { status, refusals } = requestOf(viewer, found);
  const isWithdrawal = decision === 'cancel' && status === 'waiting';
  if (status === 'waiting' && !isWithdrawal) fail('CONFLICT', refusals[decision] as string);
  if (status !== 'pending' && !isWithdrawal) fail('CONFLICT', `This request is already ${status}.`);
  // Whoever may deny and not approve has had its parts approved, by itself or by someone quicker.
  if (decision === 'approve' && refusals.approve && !refusals.deny) fail('CONFLICT', refusals.approve);
  enforce(refusals[decision]);
  return [viewer, found];
}

function closing({ principal, context }: Viewer, status: string, note: string | undefined): Outcome['update'] {
  return {
    status,
    deciderId: principal.id,
    deciderName: principal.name,
    decidedAt: context.now,
    decisionNote: note || null,
  };
}

async function approve(draft: Draft, viewer: Viewer, found: Case, input: DecisionInput): Promise<Outcome> {
  const { context } = viewer;
  const wish = found.wish as Wish;
  const { added, progress } = approvalBy(viewer, found, wish, input.until);
  if (!isComplete(progress)) {
    return {
      update: {},
      approvals: added,
      comment: input.reason,
      notices: [toDeciders(context, 'waiting', found, wish, progress)],
    };
  }
  const { until } = progress;
  fulfil(draft, found.row.id, wish, progress);
  if (input.digest !== undefined) await requireImpact(draft, input.digest);
  return {
    update: { ...closing(viewer, 'approved', input.reason), until, dueAt: warningTime(until, draft.now) },
    approvals: added,
    notices: approvedNotices(context, found, until, input.reason),
    progress,
  };
}

/** The same approval on a mirror, where `concludeRequest` finishes it. Like any approval, it ends the asking blind. */
function handedOver({ context }: Viewer, found: Case, outcome: Outcome): Outcome {
  return {
    ...outcome,
    update: { ...outcome.update, status: 'waiting', dueAt: null, blind: false },
    notices: toRequester(context, 'handed_over', found, HANDED_OVER, true),
  };
}

function approversOf({ progress }: Outcome, { securableId, privilege }: Step): number[] {
  const made = progress?.parts.find(({ part }) => {
    const key = keyOf(part);
    return key.targetId === securableId && key.privilege === privilege;
  });
  return made?.approvedBy.map(({ id }) => id) ?? [];
}

/** What has landed stays, as it would have a moment later. */
async function withdraw(tx: Db, { context }: Viewer, { row }: Case): Promise<void> {
  const where = { intent: { requestId: row.id }, action: 'grant' };
  if ((await tx.intentPart.count({ where: { ...where, ...OPEN, ...PUSHED } })) > 0)
    fail('CONFLICT', 'This may already have reached the connected metastore, so it can no longer be cancelled.');
  await cancelParts(tx, where, 'The request was cancelled.', context.now);
}

function deny(viewer: Viewer, found: Case, { reason }: DecisionInput): Outcome {
  const notices = toRequester(viewer.context, 'denied', found, reason ?? '');
  // A requester who is not told hears that it lapsed, when it would have.
  return { update: { ...closing(viewer, 'denied', reason), ...(notices.length > 0 && { dueAt: null }) }, notices };
}

function cancel(viewer: Viewer, found: Case): Outcome {
  const { now } = viewer.context;
  const isReallyOpen = !isMasked(viewer, found) || statusOf(found, now) === 'pending';
  return {
    update: { cancelledAt: now, dueAt: null, ...(isReallyOpen && { status: 'cancelled', decidedAt: now }) },
    notices: [],
  };
}

export async function decideRequest(
  caller: Caller,
  decision: Decision,
  input: DecisionInput,
): Promise<AccessRequest & Pick<WriteReply, 'waiting'>> {
  const { id } = input;
  const { requester } = await read(caller, (reader) => getRequest(reader, { id })).catch(refusing(caller));
  const { waiting } = await write(
    caller,
    async (draft) => {
      const [viewer, found] = await openCase(draft, caller.store.db, decision, id);
      const outcome =
        decision === 'approve'
          ? await approve(draft, viewer, found, input)
          : decision === 'deny'
            ? deny(viewer, found, input)
            : cancel(viewer, found);
      return { viewer, found, outcome };
    },
    {
      requestId: id,
      reason: `Approved the request of ${requester}`,
      decidersOf: (step, { outcome }) => approversOf(outcome, step),
      async alongside(tx, { revision, waiting, result: { viewer, found, outcome } }) {
        if (found.row.status === 'waiting') await withdraw(tx, viewer, found);
        await save(tx, viewer, found, waiting ? handedOver(viewer, found, outcome) : outcome, revision);
      },
    },
  );
  const request = await read(caller, (reader) => getRequest(reader, { id }));
  return waiting ? { ...request, waiting: await waitingReply(caller, waiting) } : request;
}

async function save(
  tx: Db,
  { context, principal }: Viewer,
  { row }: Case,
  outcome: Outcome,
  revision: number,
): Promise<void> {
  const { update, notices, approvals = [], comment } = outcome;
  const data = { ...update, version: row.version + 1, ...(update.status === 'approved' && { revision }) };
  const { count } = await tx.accessRequest.updateMany({ where: { id: row.id, version: row.version }, data });
  if (count === 0) fail('CONFLICT', 'Someone else has just decided on this request. Look at it again.');
  for (const { until, at, approverName, ...key } of approvals) {
    // An approval that had stopped counting may be given again.
    const fields = { until, at, approverName };
    await tx.requestApproval.upsert({
      where: { requestId_targetId_privilege_approverId: key },
      create: { ...key, ...fields },
      update: fields,
    });
  }
  if (comment) {
    await tx.requestComment.create({
      data: { requestId: row.id, authorId: principal.id, authorName: principal.name, at: context.now, text: comment },
    });
  }
  await sendNotices(tx, row, context.now, notices);
}
