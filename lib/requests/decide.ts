import type { z } from 'zod';
import { previewOf, type Preview } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import { grant } from '@/lib/commands/grants';
import { grantsToMake } from '@/lib/evaluator/approval';
import { enforce } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { refOf } from '@/lib/evaluator/names';
import { read, write, type Caller } from '@/lib/gate/gate';
import { timeField } from '@/lib/history/past';
import type { Db } from '@/lib/store/db';
import { reasonField } from './ask';
import { getRequest, requestIdInput } from './list';
import { findRequest, requestOf, wishOf, type AccessRequest } from './view';

/** `reason` is the decider's note. An approver may give an `until` that is earlier than the one asked for. */
export const decisionInput = requestIdInput.extend({ reason: reasonField.optional(), until: timeField.optional() });
type DecisionInput = z.output<typeof decisionInput>;

export const DECISIONS = ['approve', 'deny', 'cancel'] as const;
export type Decision = (typeof DECISIONS)[number];
const OUTCOMES = { approve: 'approved', deny: 'denied', cancel: 'cancelled' } as const;

/** Authorizes the decision and, for an approval, makes the grants. Gives the request's end. */
async function planDecision(draft: Draft, db: Db, decision: Decision, input: DecisionInput): Promise<number | null> {
  const viewer = draft.viewer();
  const row = await findRequest(viewer, db, input.id);
  const request = requestOf(viewer, row);
  const asked = wishOf(draft.state, row);
  if (request.status !== 'pending' || !asked) fail('CONFLICT', `This request is already ${request.status}.`);
  enforce(request.refusals[decision]);
  if (decision !== 'approve') return asked.until;

  const until = input.until ?? asked.until;
  if (until !== null && until <= draft.now) fail('INVALID', 'The end of the access must lie in the future.');
  if (until !== null && asked.until !== null && until > asked.until)
    fail('INVALID', 'An approval cannot last longer than was asked for.');
  for (const { place, privilege } of grantsToMake(viewer.context, { ...asked, until })) {
    const object = refOf(draft.state, place.object);
    grant(
      draft,
      { type: 'grant', object, privileges: [privilege], grantee: asked.requester.name, until: until ?? undefined },
      row.id,
    );
  }
  return until;
}

export async function decideRequest(caller: Caller, decision: Decision, input: DecisionInput): Promise<AccessRequest> {
  const { id, reason } = input;
  const { requester } = await read(caller, (reader) => getRequest(reader, { id }));
  await write(
    caller,
    async (draft) => {
      const { name } = draft.viewer().principal;
      const until = await planDecision(draft, caller.store.db, decision, input);
      const decider = decision === 'cancel' ? {} : { deciderId: caller.principalId, deciderName: name };
      return { ...decider, status: OUTCOMES[decision], decidedAt: draft.now, decisionNote: reason || null, until };
    },
    {
      requestId: id,
      reason: `Approved the request of ${requester}`,
      async alongside(tx, { revision, result }) {
        const data = { ...result, revision: decision === 'approve' ? revision : null };
        const { count } = await tx.accessRequest.updateMany({ where: { id, status: 'pending' }, data });
        if (count === 0) fail('CONFLICT', 'Someone else has just decided this request.');
      },
    },
  );
  return read(caller, (reader) => getRequest(reader, { id }));
}

/** What approving would do to effective access. */
export async function previewApproval(caller: Caller, input: DecisionInput): Promise<Preview> {
  const plan = async (draft: Draft): Promise<Preview> => {
    await planDecision(draft, caller.store.db, 'approve', input);
    return previewOf(draft);
  };
  return (await write(caller, plan, { dryRun: true })).result;
}
