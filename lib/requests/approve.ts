import type { Draft } from '@/lib/commands/draft';
import { ensureGrant, requireValidEnd } from '@/lib/commands/grants';
import { addMember } from '@/lib/commands/principals';
import type { Wish } from '@/lib/evaluator/approval';
import { fail } from '@/lib/evaluator/errors';
import { placeOf } from '@/lib/evaluator/place';
import { requireGrantable } from '@/lib/evaluator/applicability';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { RequestApprovalRow } from '@/lib/store/db';
import { keyOf, partsOpenTo, progressOf, timeOf, type Case, type Progress } from './case';

export interface Approval {
  /** One for each open part that the approver may make. */
  added: RequestApprovalRow[];
  /** With those counted, and every earlier approver's right checked again. */
  progress: Progress;
}

/** What one person's yes adds to a request. `until` may only shorten it. */
export function approvalBy(viewer: Viewer, found: Case, wish: Wish, until: number | undefined): Approval {
  const { context, principal } = viewer;
  const asked = timeOf(found.row.until);
  if (!wish.beneficiary.active) fail('INVALID', `${wish.beneficiary.name} is deactivated.`);
  if (found.policy.maxDays !== null && (wish.group || wish.privileges.includes('MANAGE'))) {
    fail(
      'INVALID',
      'The policy here limits how long access may last, and this cannot have an end. It can only be denied.',
    );
  }
  if (until !== undefined) {
    if (wish.group) fail('INVALID', 'Joining a group has no end date.');
    if (asked !== null && until > asked) fail('INVALID', 'An approval cannot last longer than was asked for.');
    requireValidEnd(wish.privileges, until, context.now);
  }
  const added = partsOpenTo(viewer, wish, progressOf(context, wish, asked, found)).map((part) => ({
    ...keyOf(part),
    requestId: found.row.id,
    approverId: principal.id,
    approverName: principal.name,
    at: BigInt(context.now),
    until: until === undefined ? null : BigInt(until),
  }));
  return {
    added,
    progress: progressOf(context, wish, until ?? asked, { ...found, approvals: [...found.approvals, ...added] }),
  };
}

/** Makes every part. Each was authorized, as its approvers', when `progress` was worked out. */
export function fulfil(draft: Draft, requestId: string, { beneficiary }: Wish, { parts, until }: Progress): void {
  for (const { part } of parts) {
    if ('group' in part) {
      addMember(draft, part.group, beneficiary);
      continue;
    }
    requireGrantable(draft.state, placeOf(draft.state, part.object), part.privilege);
    requireValidEnd([part.privilege], until ?? undefined, draft.now);
    ensureGrant(draft, part.object.id, beneficiary.id, part.privilege, { expiresAt: until, requestId });
  }
}
