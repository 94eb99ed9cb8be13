import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { objectFields } from '@/lib/access/fields';
import { storableText } from '@/lib/commands/details';
import { requireValidEnd } from '@/lib/commands/grants';
import { objectRef } from '@/lib/commands/schema';
import { requireAskable } from '@/lib/evaluator/applicability';
import { grantsToMake, type Wish } from '@/lib/evaluator/approval';
import { fail } from '@/lib/evaluator/errors';
import { explain } from '@/lib/evaluator/explain';
import { fullName } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, write, type Caller, type Reader } from '@/lib/gate/gate';
import { timeField } from '@/lib/history/past';
import type { Db, Prisma } from '@/lib/store/db';
import { getRequest } from './list';
import { routingOf, type AccessRequest, type Routing } from './view';

const MAX_PER_DAY = 500;
const DAY = 24 * 60 * 60 * 1000;

export const reasonField = storableText(2000).trim();

export const requestDraftInput = z.strictObject({
  ...objectFields,
  privileges: z.array(objectRef.shape.kind).min(1).max(50),
  until: timeField.nullish(),
});
export const createRequestInput = requestDraftInput.extend({ reason: reasonField.min(1, 'Say what it is for') });

function validWish(viewer: Viewer, input: z.output<typeof requestDraftInput>): Wish {
  const object = viewer.find(input);
  const place = placeOf(viewer.state, object);
  const privileges = [...new Set(input.privileges)].sort().map((word) => requireAskable(viewer.state, place, word));
  requireValidEnd(privileges, input.until ?? undefined, viewer.context.now);
  return { requester: viewer.principal, object, privileges, until: input.until ?? null };
}

/** The reasons against that no grant would remove. */
function obstaclesTo(viewer: Viewer, { requester, object, privileges }: Wish): string[] {
  const reasons = privileges.flatMap((privilege) => explain(viewer, requester, privilege, object).reasons);
  return [...new Set(reasons.filter(({ code }) => code !== 'MISSING').map(({ message }) => message))];
}

/** What the form shows before sending. */
export function draftRequest(
  { viewer }: Reader,
  input: z.output<typeof requestDraftInput>,
): Routing & { obstacles: string[] } {
  const wish = validWish(viewer, input);
  return { ...routingOf(viewer, wish, grantsToMake(viewer.context, wish)), obstacles: obstaclesTo(viewer, wish) };
}

export async function createRequest(
  caller: Caller,
  input: z.output<typeof createRequestInput>,
): Promise<AccessRequest> {
  const id = randomUUID();
  await write(
    caller,
    (draft) => {
      const viewer = draft.viewer();
      const wish = validWish(viewer, input);
      if (grantsToMake(viewer.context, wish).length === 0) {
        fail('ALREADY_EXISTS', ['You already hold all of this.', ...obstaclesTo(viewer, wish)].join(' '));
      }
      const { requester, object } = wish;
      return {
        id,
        createdAt: draft.now,
        requesterId: requester.id,
        requesterName: requester.name,
        securableId: object.id,
        objectKind: object.kind,
        objectName: fullName(draft.state, object),
        privileges: JSON.stringify(wish.privileges),
        reason: input.reason,
        until: wish.until,
        status: 'pending',
      };
    },
    { alongside: (tx, { result }) => saveRequest(tx, result) },
  );
  return read(caller, (reader) => getRequest(reader, { id }));
}

/** Checked inside the transaction, so that two clicks or two servers cannot both save the same one. */
async function saveRequest(tx: Db, data: Prisma.AccessRequestCreateInput): Promise<void> {
  const { requesterId, securableId, privileges, createdAt } = data;
  const open = { requesterId, status: 'pending', OR: [{ until: null }, { until: { gt: createdAt } }] };
  if ((await tx.accessRequest.count({ where: { ...open, securableId, privileges } })) > 0) {
    fail('ALREADY_EXISTS', 'You have already asked for this, and the request is waiting for a decision.');
  }
  const lately = { requesterId, createdAt: { gt: Number(createdAt) - DAY } };
  if ((await tx.accessRequest.count({ where: lately })) >= MAX_PER_DAY) {
    fail('RATE_LIMITED', `You have made ${MAX_PER_DAY} requests in a day, which is the limit.`);
  }
  await tx.accessRequest.create({ data });
}
