import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import type { Draft } from '@/lib/commands/draft';
import { fromAnywhere, seesPartsOf } from '@/lib/evaluator/approval';
import { fail } from '@/lib/evaluator/errors';
import { refOf } from '@/lib/evaluator/names';
import { isMasked } from '@/lib/evaluator/requests';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, write, type Caller } from '@/lib/gate/gate';
import type { AccessRequestRow, Db } from '@/lib/store/db';
import { DAY } from '@/lib/time';
import { LAPSE_DAYS, loadCases, progressOf } from './case';
import { durationProblem, obstaclesTo, requestDraftInput, validForm } from './form';
import { getRequest } from './list';
import { sendNotices, toDeciders } from './notices';
import { nextChase } from './schedule';
import { statusFor, type AccessRequest } from './view';

const MAX_PER_DAY = 500;

export const reasonField = storableText(2000).trim();
export const createRequestInput = requestDraftInput.extend({ reason: reasonField.min(1, 'Say what it is for') });
type Input = z.output<typeof createRequestInput>;
type Save = (tx: Db) => Promise<void>;

export async function createRequest(caller: Caller, input: Input): Promise<AccessRequest> {
  const [id] = (await createRequests(caller, [input])) as [string];
  return read(caller, (reader) => getRequest(reader, { id }));
}

/** Saves all of them or none, and gives their ids. */
export async function createRequests(caller: Caller, inputs: readonly Input[]): Promise<string[]> {
  if (inputs.length > MAX_PER_DAY) fail('INVALID', `One person can make ${MAX_PER_DAY} requests in a day.`);
  const asked = inputs.map((input) => ({ id: randomUUID(), input }));
  const plan = async (draft: Draft): Promise<Save[]> => {
    const saves: Save[] = [];
    for (const { id, input } of asked) saves.push(await planRequest(draft, caller.store.db, id, input));
    return saves;
  };
  await write(caller, plan, {
    alongside: async (tx, { result: saves }) => {
      for (const save of saves) await save(tx);
    },
  });
  return asked.map(({ id }) => id);
}

/** A request changes no fact, so its plan is only what to save beside them. */
async function planRequest(draft: Draft, db: Db, id: string, input: Input): Promise<Save> {
  const viewer = fromAnywhere(draft.viewer());
  const { context, principal: requester } = viewer;
  const form = await validForm(viewer, db, input);
  const { wish, policy, blind, beneficiary } = form;
  const progress = wish && progressOf(context, wish, form.until, { policy, approvals: [] });
  if (wish && progress?.parts.length === 0 && seesPartsOf(viewer, wish)) {
    const holds = beneficiary.id === requester.id ? 'You already hold' : `${beneficiary.name} already holds`;
    fail('ALREADY_EXISTS', [`${holds} all of this.`, ...obstaclesTo(viewer, wish)].join(' '));
  }
  const problem = durationProblem(form, draft.now);
  if (problem) fail('INVALID', problem);

  const { kind, name } = wish && !blind ? refOf(draft.state, wish.object) : input;
  const times = { createdAt: BigInt(draft.now), until: form.until === null ? null : BigInt(form.until) };
  const data = {
    ...times,
    id,
    requesterId: requester.id,
    requesterName: requester.name,
    beneficiaryId: beneficiary.id,
    beneficiaryName: beneficiary.name,
    securableId: wish?.object.id ?? null,
    objectKind: kind,
    objectName: name.toLowerCase(),
    blind,
    privileges: JSON.stringify(form.privileges),
    groupId: wish?.group?.id ?? null,
    groupName: wish?.group?.name ?? null,
    reason: input.reason,
    status: 'pending',
    dueAt: nextChase(times, draft.now),
  };
  return async (tx) => {
    const row = await tx.accessRequest.create({ data });
    await refuseRepeat(viewer, tx, row);
    if (wish && progress)
      await sendNotices(tx, row, draft.now, [
        toDeciders(context, 'created', { row, wish, policy, approvals: [] }, wish, progress),
      ]);
  };
}

/** Inside the transaction, so that two clicks or two servers cannot both save the same one. */
async function refuseRepeat(viewer: Viewer, tx: Db, row: AccessRequestRow): Promise<void> {
  const { now } = viewer.context;
  const { requesterId, beneficiaryId, privileges, groupId } = row;
  if ((await tx.accessRequest.count({ where: { requesterId, createdAt: { gt: now - DAY } } })) > MAX_PER_DAY) {
    fail('RATE_LIMITED', `You have made ${MAX_PER_DAY} requests in a day, which is the limit.`);
  }
  const where = {
    requesterId,
    beneficiaryId,
    privileges,
    groupId,
    id: { not: row.id },
    OR: [{ createdAt: { gt: now - LAPSE_DAYS * DAY } }, { status: 'waiting' }],
  };
  for (const earlier of await loadCases(tx, viewer.state, await tx.accessRequest.findMany({ where }))) {
    // By name where it cannot see, since sameness by id would tell of a hidden rename.
    const isByName = row.blind || isMasked(viewer, earlier);
    const isSame = isByName
      ? earlier.row.objectKind === row.objectKind && earlier.row.objectName === row.objectName
      : earlier.row.securableId === row.securableId;
    const status = statusFor(viewer, earlier);
    if (isSame && (status === 'pending' || status === 'waiting')) {
      const awaited = status === 'pending' ? 'a decision' : 'the connected metastore';
      fail('ALREADY_EXISTS', `You have already asked for this, and the request is waiting for ${awaited}.`);
    }
  }
}
