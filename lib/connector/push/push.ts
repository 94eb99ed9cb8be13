import { contextOf } from '@/lib/evaluator/context';
import { fail } from '@/lib/evaluator/errors';
import { refusalToTake } from '@/lib/evaluator/outbox';
import type { State } from '@/lib/evaluator/state/state';
import { Viewer } from '@/lib/evaluator/viewer';
import type { ObjectDifference } from '@/lib/export/difference';
import { failureOf } from '@/lib/failure';
import { stepOf } from '@/lib/gate/parts';
import type { Store } from '@/lib/store/store';
import type { UpstreamClient } from '../client/client';
import { attempt, isUpstreamError, type UpstreamError } from '../client/errors';
import { markSent, release, stillHeld, type Claim, type Setback } from './claims';
import type { FullPart } from './list';
import { look } from './look';
import { isSeenHeld, type Observed } from './observed';
import { settle } from './settle';
import { differencesFor, isPossible } from './steps';

const NOT_SHOWN: Setback = { note: 'Upstream accepted the change, and does not show it.', isPassing: true };

function setbackFrom(error: unknown): Setback {
  if (error instanceof Error && ['AbortError', 'TimeoutError'].includes(error.name))
    return { note: 'Upstream took too long.', isPassing: true };
  const { code, message: note } = failureOf(error);
  if (!isUpstreamError(error)) return { note, isPassing: code === 'UNAVAILABLE' || code === 'INTERNAL' };
  const status = error.upstreamStatus;
  return { note, isPassing: status === 0 || status === 409 || status === 429 || (status >= 500 && status !== 501) };
}

function decidersOf({ deciderIds }: FullPart): number[] {
  return JSON.parse(deciderIds) as number[];
}

/** Why a part may not be sent, by a mirror that has just been brought up to date. */
function refusalToSend(state: State, now: number, part: FullPart, observed: Observed): string | null {
  const step = stepOf(part);
  if (!isPossible(state, step)) fail('UNAVAILABLE', 'Its object or its principal has just left the mirror.');
  if (isSeenHeld(state, step, observed) === undefined && step.action !== 'transfer')
    return "Grantline's credential may not read all the grants on this object, so the change could not be checked.";
  for (const id of decidersOf(part)) {
    const decider = state.principals.get(id);
    if (!decider) return 'Whoever decided it no longer exists.';
    const refusal = refusalToTake(new Viewer(contextOf(state, now), decider), step);
    if (refusal) return `By what upstream holds now, ${decider.name} may not make this change. ${refusal}`;
  }
  return null;
}

/** A call for each grantee, so that one whom upstream refuses does not fail the rest. Gives the errors by principal. */
async function send(client: UpstreamClient, difference: ObjectDifference): Promise<Map<number, UpstreamError>> {
  const { object, grants, owner } = difference;
  const calls = grants
    .filter(({ grant, revoke }) => grant.length + revoke.length > 0)
    .map(({ granteeId: id, grantee, grant, revoke }) => ({
      id,
      // One change, so that no crash comes between revoking ALL PRIVILEGES and granting its neighbours again.
      call: () => client.changeGrants(object, [{ principal: grantee, remove: revoke, add: grant }]),
    }));
  if (owner) calls.push({ id: owner.id, call: () => client.setOwner(object, owner.name) });
  const errors = new Map<number, UpstreamError>();
  for (const { id, call } of calls) {
    const outcome = await attempt(call());
    if (isUpstreamError(outcome)) errors.set(id, outcome);
  }
  return errors;
}

async function carry(
  store: Store,
  client: UpstreamClient,
  claim: Claim,
  setbacks: Map<number, Setback>,
): Promise<void> {
  const objectIds = [claim.securableId];
  const deciderIds = await store.read((state) =>
    [...new Set(claim.parts.flatMap(decidersOf))].filter((id) => state.principals.get(id)),
  );
  const observed = await look(store, client, { objectIds, principalIds: deciderIds });
  const open = await stillHeld(store.db, claim);
  const { sent, differences } = await store.read(async (state) => {
    for (const part of open) {
      const note = refusalToSend(state, store.now(), part, observed);
      // An earlier try may have landed where the credential cannot see it.
      const isUndone = isSeenHeld(state, stepOf(part), observed) !== undefined;
      if (note) setbacks.set(part.id, { note, isPassing: false, isUndone });
    }
    const sent = await markSent(
      store,
      claim,
      open.filter(({ id }) => !setbacks.has(id)),
    );
    return { sent, differences: await differencesFor(state, sent.map(stepOf)) };
  });
  if (sent.length === 0) return;

  for (const difference of differences) {
    const errors = await send(client, difference);
    for (const { id, principalId } of sent) {
      const error = errors.get(principalId);
      if (error) setbacks.set(id, { ...setbackFrom(error), isUndone: isRefusal(error) });
    }
  }
  await look(store, client, { objectIds, principalIds: [] });
}

/** A 503 is none, since a gateway may give it for a call that it has passed on. */
function isRefusal({ upstreamStatus: status }: UpstreamError): boolean {
  return (status >= 300 && status < 500) || status === 501;
}

/** Reads upstream, authorizes against that, sends the difference, reads back, and only then records. */
export async function push(store: Store, connect: () => Promise<UpstreamClient>, claim: Claim): Promise<void> {
  const setbacks = new Map<number, Setback>();
  let otherwise = NOT_SHOWN;
  try {
    if (await store.read((state) => state.securables.get(claim.securableId)))
      await carry(store, await connect(), claim, setbacks);
    else await settle(store, nothingSeen(store, claim));
  } catch (error) {
    otherwise = setbackFrom(error);
  }
  await release(store, claim, ({ id }) => setbacks.get(id) ?? otherwise);
}

/** Enough to close the parts on an object that has gone. */
function nothingSeen(store: Store, { securableId }: Claim): Observed {
  const unseen = (): undefined => undefined;
  return { revision: 0, at: store.now(), writing: true, objectIds: [securableId], holds: unseen, ownerOf: unseen };
}
