import { z } from 'zod';
import { detailFields, previewOf, requireImpact, type Preview } from '@/lib/access/preview';
import { issuerOf, recordIssue } from '@/lib/auth/issuer';
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { replyOf, type WriteReply } from '@/lib/gate/reply';
import { fail } from '@/lib/evaluator/errors';
import { holdsRights, type Principal } from '@/lib/evaluator/facts';
import { lookUpPrincipal, refOf } from '@/lib/evaluator/names';
import { reachesWholeEstate } from '@/lib/evaluator/offboarding';
import { Viewer } from '@/lib/evaluator/viewer';
import { read, write, type Caller } from '@/lib/gate/gate';
import { cancelParts } from '@/lib/gate/parts';
import { principalInput } from '@/lib/principals/principal';
import { sendNotices, toRequester } from '@/lib/requests/notices';
import { Pacer } from '@/lib/pacer';
import type { Db } from '@/lib/store/db';
import {
  findHeir,
  findLeaver,
  grantsOf,
  groupsOf,
  objectsOf,
  openRequestsOf,
  tagsOf,
  usableTokens,
  type Holding,
} from './estate';

const { name: nameField } = principalInput.shape;

export const offboardInput = z.strictObject({
  principal: nameField,
  /** Needed when they own something that the caller may transfer. */
  newOwner: nameField.optional(),
  dryRun: z.boolean().optional(),
  /** From a dry run's `impact`. `CONFLICT` if the impact differs by now. */
  digest: z.string().max(64).optional(),
  ...detailFields,
});
type Input = z.output<typeof offboardInput>;

export interface Offboarded extends WriteReply {
  transferred: number;
  revoked: number;
  groupsLeft: number;
  tokensRevoked: number;
  /** What the caller sees and may not change, and so is still theirs. */
  staying: { owned: number; grants: number };
  /** On a mirror: what only upstream can do, and until it has, leaves them with access. */
  leftToUpstream?: { groups: number; deactivate: boolean };
  /** They may have more than the caller sees or manages. */
  limited: boolean;
  /** Only from a dry run. */
  impact?: Preview;
}

interface Plan {
  /** The actor before the change. */
  viewer: Viewer;
  leaver: Principal;
  reply: Omit<Offboarded, keyof WriteReply>;
}

function isAllowed({ refusal }: Holding): boolean {
  return refusal === null;
}

/** It goes by what the actor sees beforehand, so that taking an object over shows nothing of what lies in it. */
async function plan(draft: Draft, db: Db, input: Input): Promise<Plan> {
  const { before: state } = draft;
  const viewer = new Viewer({ ...draft.context, state }, draft.viewer().principal);
  const leaver = findLeaver(viewer, input.principal);
  const { name } = leaver;
  const heir = findHeir(viewer, leaver, input.newOwner);
  const [owned, grants] = [await objectsOf(viewer, leaver, heir), await grantsOf(viewer, leaver)];

  const transfers = owned.filter(isAllowed).map(({ object }): Command => {
    const owner = heir?.name ?? fail('INVALID', `${name} owns objects. Name who takes them over in 'newOwner'.`);
    return { type: 'setOwner', object: refOf(state, object), owner };
  });
  const revokes = grants
    .filter(isAllowed)
    .map(({ object, grant }): Command => ({ type: 'removeGrant', object: refOf(state, object), grantId: grant.id }));
  const isMirror = state.upstream !== null;
  const [tags, groups] = [tagsOf(viewer, leaver), groupsOf(viewer, leaver)];
  const unassigns = (isMirror ? [] : tags).map(({ key }): Command => ({
    type: 'setTagAssigner',
    key,
    principal: name,
    present: false,
  }));
  const exits = (isMirror ? [] : groups).map((group): Command => ({
    type: 'setMember',
    group: group.name,
    member: name,
    present: false,
  }));
  const last: Command[] = [{ type: 'setAccountAdmin', name, accountAdmin: false }];
  if (!isMirror) last.push({ type: 'setActive', name, active: false });
  const pacer = new Pacer();
  for (const command of [transfers, revokes, unassigns, exits, last].flat()) {
    await runCommand(draft, command);
    await pacer.pause();
  }
  if (input.digest !== undefined) await requireImpact(draft, input.digest);

  const reply = {
    transferred: transfers.length,
    revoked: revokes.length + unassigns.length,
    groupsLeft: exits.length,
    tokensRevoked: await db.apiToken.count({ where: { principalId: leaver.id, ...usableTokens(draft.now) } }),
    staying: {
      owned: owned.length - transfers.length,
      grants: grants.length - revokes.length + tags.length - unassigns.length,
    },
    ...(isMirror && { leftToUpstream: { groups: groups.length, deactivate: holdsRights(leaver) } }),
    limited: !reachesWholeEstate(viewer),
    impact: input.dryRun ? await previewOf(draft, input) : undefined,
  };
  return { viewer, leaver, reply };
}

/** Deactivation alone would only suspend these. */
export async function endCredentials(
  tx: Db,
  caller: Caller,
  { viewer, leaver }: Pick<Plan, 'viewer' | 'leaver'>,
): Promise<void> {
  const { now, state } = viewer.context;
  const principalId = leaver.id;
  const where = { principalId, ...usableTokens(now) };
  for (const { id } of await tx.apiToken.findMany({ where })) {
    await recordIssue(tx, caller, issuerOf(state, caller), 'token revoked', id);
  }
  await tx.apiToken.updateMany({ where, data: { revokedAt: now } });
  await tx.oneTimeLink.deleteMany({ where: { OR: [{ principalId }, { issuerId: principalId }] } });
  // The user's row stays, so they still count as having signed in, and no admin can invite itself into the account.
  const userId = String(principalId);
  await tx.authSession.deleteMany({ where: { userId } });
  await tx.authAccount.deleteMany({ where: { userId } });
}

async function cancelRequests(tx: Db, { viewer, leaver }: Plan): Promise<void> {
  const { context } = viewer;
  const note = `${leaver.name} has been offboarded.`;
  for (const found of await openRequestsOf(viewer, tx, leaver)) {
    const { row } = found;
    const isOwn = row.requesterId === leaver.id;
    // Its closing depends on nothing that is hidden, so even a requester who does not see the object is told.
    const notices = isOwn ? [] : toRequester(context, 'closed', found, note, true);
    await tx.accessRequest.update({
      where: { id: row.id },
      data: {
        status: 'cancelled',
        version: { increment: 1 },
        decidedAt: context.now,
        cancelledAt: context.now,
        decisionNote: note,
        dueAt: null,
      },
    });
    await sendNotices(tx, row, context.now, notices);
  }
}

/** What was decided for them and has not landed. If it lands all the same, it shows as drift. */
async function cancelGains(tx: Db, { viewer, leaver }: Plan): Promise<void> {
  const gains = { principalId: leaver.id, action: { not: 'revoke' } };
  await cancelParts(tx, gains, `${leaver.name} has been offboarded.`, viewer.context.now);
}

/** One change. What the caller may not transfer or revoke stays, and never keeps the leaver from being deactivated. */
export async function offboard(from: Caller, input: Input): Promise<Offboarded> {
  const caller = { ...from, workspace: undefined };
  const name = await read(caller, ({ state }) => lookUpPrincipal(state, input.principal)?.name);
  const written = await write(caller, (draft) => plan(draft, caller.store.db, input), {
    dryRun: input.dryRun,
    reason: `Offboarded ${name}`,
    async alongside(tx, { result: planned }) {
      await endCredentials(tx, caller, planned);
      await cancelRequests(tx, planned);
      await cancelGains(tx, planned);
    },
  });
  return { ...(await replyOf(caller, written)), ...written.result.reply };
}
