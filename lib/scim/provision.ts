import { randomUUID } from 'node:crypto';
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import { enforce, refusalToAdminister } from '@/lib/evaluator/authority';
import { fail, isGrantlineError } from '@/lib/evaluator/errors';
import type { Principal, PrincipalKind } from '@/lib/evaluator/facts';
import { lookUpPrincipal, requirePrincipal } from '@/lib/evaluator/names';
import { write, type Caller } from '@/lib/gate/gate';
import { endCredentials } from '@/lib/offboarding/offboard';
import type { Db } from '@/lib/store/db';
import { applyEdits, setMember, type ProfileChange } from './apply';
import { Directory } from './directory';
import { deactivates, requiredText, type Edit } from './edits';
import { presenter, type Projection } from './resource';
import { nameKey, RESOURCE_TYPES, type Resource } from './types';

/** Where and how to show what was saved. */
export interface Reply extends Projection {
  base: string;
}

interface Planned<Result> {
  result: Result;
  save: (tx: Db) => Promise<unknown>;
}

/** The caller is checked here too, since a change to a profile alone runs no command. */
async function provision<Result>(
  caller: Caller,
  plan: (draft: Draft, directory: Directory) => Promise<Planned<Result>>,
): Promise<Result> {
  const written = await write(
    caller,
    async (draft) => {
      enforce(refusalToAdminister(draft.viewer()));
      return plan(draft, await Directory.open(draft.state, caller.store.db));
    },
    { reason: 'Provisioned through SCIM', alongside: (tx, { result }) => result.save(tx) },
  );
  return written.result.result;
}

function saveProfile(tx: Db, principalId: number, change: ProfileChange): Promise<unknown> {
  return tx.scimProfile.upsert({ where: { principalId }, create: { principalId, ...change }, update: change });
}

/** The reply is made from the draft, since callers who deactivate themselves could not read it afterwards. */
async function planEdits(
  draft: Draft,
  directory: Directory,
  principal: Principal,
  edits: readonly Edit[],
  reply: Reply,
): Promise<Planned<Resource>> {
  const { id } = principal;
  const viewer = draft.viewer();
  const change = { ...(await applyEdits(draft, directory, principal, edits)), deleted: false };
  const profile = { ...(await directory.profilesOf([principal])).get(id), ...change };
  return {
    result: presenter({ viewer, directory, base: reply.base }, reply)(draft.state.principal(id), profile),
    save: (tx) => saveProfile(tx, id, change),
  };
}

/** Someone whom the provider deleted and who had to be kept comes back, with the same id. */
export function createResource(
  caller: Caller,
  kind: PrincipalKind,
  edits: readonly Edit[],
  reply: Reply,
): Promise<Resource> {
  return provision(caller, async (draft, directory) => {
    const naming = edits.findLast(({ attribute }) => attribute === nameKey(kind));
    if (!naming && kind !== 'SERVICE PRINCIPAL') fail('INVALID', `${RESOURCE_TYPES[kind].nameAttribute} is required.`);
    const name = naming ? requiredText(naming) : randomUUID();
    const kept = lookUpPrincipal(draft.state, name);
    if (kept?.kind === kind && !directory.shows(kept)) {
      await runCommand(draft, { type: 'setAccountAdmin', name, accountAdmin: false });
      await runCommand(draft, { type: 'setActive', name, active: true });
    } else {
      await runCommand(draft, { type: 'createPrincipal', kind, name });
    }
    return planEdits(draft, directory, requirePrincipal(draft.state, name), edits, reply);
  });
}

/** All or nothing, with one exception: a refusal of something else does not keep a leaver active. */
export async function updateResource(
  caller: Caller,
  kind: PrincipalKind,
  id: string,
  edits: readonly Edit[],
  reply: Reply,
): Promise<Resource> {
  const update = (some: readonly Edit[]): Promise<Resource> =>
    provision(caller, (draft, directory) => planEdits(draft, directory, directory.find(kind, id), some, reply));
  try {
    return await update(edits);
  } catch (error) {
    const isBadEdit = isGrantlineError(error) && (error.code === 'INVALID' || error.code === 'ALREADY_EXISTS');
    if (!isBadEdit || kind === 'GROUP' || !deactivates(edits)) throw error;
    await update([{ op: 'replace', attribute: 'active', value: false }]);
    error.message += ' The account is deactivated, and nothing else was changed.';
    throw error;
  }
}

/** An owner cannot be dropped, and so is deactivated, taken out of its groups, and hidden from the provider. */
export function deleteResource(caller: Caller, kind: PrincipalKind, id: string): Promise<null> {
  return provision(caller, async (draft, directory) => {
    const { state } = draft;
    const leaver = directory.find(kind, id);
    const forget = (tx: Db): Promise<unknown> => tx.scimProfile.deleteMany({ where: { principalId: leaver.id } });
    if (kind === 'GROUP' || state.ownedBy.count(leaver.id) === 0) {
      await runCommand(draft, { type: 'dropPrincipal', kind, name: leaver.name });
      return { result: null, save: forget };
    }
    const viewer = draft.viewer();
    for (const { groupId } of state.groupsOf.at(leaver.id))
      await setMember(draft, state.principal(groupId), leaver, false);
    await runCommand(draft, { type: 'setActive', name: leaver.name, active: false });
    return {
      result: null,
      async save(tx) {
        await forget(tx);
        await saveProfile(tx, leaver.id, { deleted: true });
        await endCredentials(tx, caller, { viewer, leaver });
      },
    };
  });
}
