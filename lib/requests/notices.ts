import type { Wish } from '@/lib/evaluator/approval';
import type { Context } from '@/lib/evaluator/context';
import type { Principal } from '@/lib/evaluator/facts';
import { inWords, refOf } from '@/lib/evaluator/names';
import { isMasked } from '@/lib/evaluator/requests';
import { Viewer } from '@/lib/evaluator/viewer';
import { listInWords, minuteOf } from '@/lib/evaluator/words';
import { notify, type Audience } from '@/lib/notifications/notify';
import type { AccessRequestRow, Db } from '@/lib/store/db';
import { privilegesOf, waitingFor, type Case, type Progress } from './case';

type RequestEvent =
  | 'created'
  | 'waiting'
  | 'chased'
  | 'handed_over'
  | 'commented'
  | 'approved'
  | 'denied'
  | 'closed'
  | 'lapsed'
  | 'ending'
  | 'ended';

const TITLES: Record<RequestEvent, (what: string, row: AccessRequestRow) => string> = {
  created: (what, row) => `${row.requesterName} asks for ${what}`,
  waiting: (what, row) => `The request of ${row.requesterName} for ${what} now waits for you`,
  chased: (what, row) => `The request of ${row.requesterName} for ${what} is still waiting`,
  commented: (what) => `A new comment on the request for ${what}`,
  handed_over: (what) => `Agreed, and waiting for the metastore: ${what}`,
  approved: (what) => `Approved: ${what}`,
  denied: (what) => `Denied: ${what}`,
  closed: (what) => `Closed: the request for ${what}`,
  lapsed: (what) => `Lapsed: the request for ${what}`,
  ending: (what) => `Ending soon: ${what}`,
  ended: (what) => `Ended: ${what}`,
};

export interface Notice {
  event: RequestEvent;
  body: string;
  audience: Audience;
  /** In place of the name that was asked for, which only the requester may be able to go by. */
  objectName?: string;
}

export async function sendNotices(
  tx: Db,
  row: AccessRequestRow,
  at: number,
  notices: readonly Notice[],
): Promise<void> {
  for (const {
    event,
    body,
    audience,
    objectName = inWords({ kind: row.objectKind, name: row.objectName }),
  } of notices) {
    const access =
      row.groupName === null ? `${listInWords(privilegesOf(row))} on ${objectName}` : `membership of ${row.groupName}`;
    const what = row.beneficiaryId === row.requesterId ? access : `${access} for ${row.beneficiaryName}`;
    await notify(
      tx,
      { event: `request.${event}`, at, title: TITLES[event](what, row), body, path: `/requests/${row.id}` },
      audience,
    );
  }
}

export function decidersAsked(context: Context, wish: Wish, progress: Progress): Principal[] {
  return progress.parts.flatMap((part) => waitingFor(context, wish, part));
}

/** To those whom the open parts wait for, and unless it is only a hand-over, to the policy's destinations. */
export function toDeciders(
  context: Context,
  event: 'created' | 'waiting' | 'chased',
  { row, policy }: Case,
  wish: Wish,
  progress: Progress,
): Notice {
  const { emails, webhooks } = policy;
  const audience = { people: decidersAsked(context, wish, progress), ...(event !== 'waiting' && { emails, webhooks }) };
  return { event, body: row.reason, audience, objectName: inWords(refOf(context.state, wish.object)) };
}

/** Nothing for a requester who may not learn that anything has happened, unless `evenIfMasked`. */
export function toRequester(
  context: Context,
  event: RequestEvent,
  found: Case,
  body: string,
  evenIfMasked = false,
): Notice[] {
  const requester = context.state.principals.get(found.row.requesterId);
  if (!requester || (!evenIfMasked && isMasked(new Viewer(context, requester), found))) return [];
  return [{ event, body, audience: { people: [requester] } }];
}

/** For the moment when the access is there. */
export function approvedNotices(context: Context, found: Case, until: number | null, note?: string | null): Notice[] {
  const body = [until === null ? '' : `It lasts until ${minuteOf(until)}.`, note].filter(Boolean);
  return toRequester(context, 'approved', found, body.join('\n'), true);
}
