import { randomInt } from 'node:crypto';
import { contextOf } from '@/lib/evaluator/context';
import { ACCOUNT_USERS_ID, holdsRights, type Principal } from '@/lib/evaluator/facts';
import { groundsFor } from '@/lib/evaluator/holding';
import { identitiesOf } from '@/lib/evaluator/identities';
import { rulesOf } from '@/lib/evaluator/kinds';
import { refOf } from '@/lib/evaluator/names';
import { placeOf, placesUpFrom, type Place } from '@/lib/evaluator/place';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { State } from '@/lib/evaluator/state/state';
import type { Store } from '@/lib/store/store';
import { isUpstreamError } from './client/errors';
import type { Calls } from './crawl/calls';
import { walk, type Seen } from './crawl/reading';
import type { Disagreement, SyncResult } from './result';

const SAMPLE_SIZE = 25;

function anyOf<Item>(items: readonly Item[]): Item | undefined {
  return items.length > 0 ? items[randomInt(items.length)] : undefined;
}

async function sampleOf(root: Seen): Promise<number[]> {
  const ids: number[] = [];
  let count = 0;
  await walk(root, ({ id, kind, grantsAreWhole }) => {
    if (!grantsAreWhole || rulesOf(kind).undelegated) return;
    const at = count < SAMPLE_SIZE ? count : randomInt(count + 1);
    if (at < SAMPLE_SIZE) ids[at] = id as number;
    count++;
  });
  return ids;
}

/** Someone whom a grant reaches, since most people hold nothing on most objects, and someone picked from everyone. */
function peopleToAskAbout(state: State, place: Place, everyone: readonly Principal[]): Principal[] {
  const grants = placesUpFrom(state, place).flatMap(({ object }) => state.grantsOn(object.id));
  let holder = state.principals.get(anyOf(grants)?.granteeId ?? 0);
  while (holder?.kind === 'GROUP' && holder.id !== ACCOUNT_USERS_ID) {
    holder = state.principals.get(anyOf(state.membersOf.at(holder.id))?.memberId ?? 0);
  }
  const people = [holder, anyOf(everyone)].filter((person) => person !== undefined);
  return [...new Set(people)].filter((person) => person.kind !== 'GROUP' && holdsRights(person));
}

/** Compares what the evaluator says is held by grants with upstream's effective permissions, which omit ownership. */
export async function checkSample(
  store: Store,
  calls: Calls,
  root: Seen,
): Promise<Pick<SyncResult, 'checked' | 'disagreements'>> {
  const disagreements: Disagreement[] = [];
  let checked = 0;
  if (calls.client.metastore.dialect === 'open-source') return { checked, disagreements };
  const ids = await sampleOf(root);
  await store.read((state) => {
    const context = contextOf(state, store.now());
    const everyone = state.principals.values().filter((person) => person.kind !== 'GROUP' && holdsRights(person));
    const pairs = ids.flatMap((id) => {
      const place = placeOf(state, state.securable(id));
      return peopleToAskAbout(state, place, everyone).map((person) => ({ place, person }));
    });
    return calls.forEach(pairs, async ({ place, person }) => {
      const { object, shape } = place;
      const ref = refOf(state, object);
      const effective = await calls.attempt(calls.client.readEffective(ref, person.name));
      // Upstream does not know every name that owns something, such as its own system user.
      if (isUpstreamError(effective)) return void (effective.upstreamStatus === 404 || calls.note(ref, effective));
      const anywhere = identitiesOf(state, person.id);
      const levelOf = (kind?: string): Place =>
        placesUpFrom(state, place).find((level) => level.object.kind === kind) ?? place;
      const given = effective.reduce(
        (mask, { privilege, inheritedFrom }) => mask | (levelOf(inheritedFrom).shape.gives.get(privilege) ?? 0),
        0,
      );
      const isHeldUpstream = (privilege: Privilege): boolean => (given & (shape.bits.get(privilege) ?? 0)) !== 0;
      const isHeldHere = (privilege: Privilege): boolean =>
        groundsFor(context, { place, privilege }).some(({ grant, holderId }) => grant && anywhere.includes(holderId));
      const compared = rulesOf(object.kind).acts.filter((privilege) => shape.gives.has(privilege));
      const onlyHere = compared.filter((privilege) => isHeldHere(privilege) && !isHeldUpstream(privilege));
      const onlyUpstream = compared.filter((privilege) => !isHeldHere(privilege) && isHeldUpstream(privilege));
      checked++;
      if (onlyHere.length + onlyUpstream.length === 0) return;
      disagreements.push({ securableId: object.id, principal: person.name, onlyHere, onlyUpstream });
    });
  });
  return { checked, disagreements };
}
