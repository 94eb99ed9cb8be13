import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Draft } from '@/lib/commands/draft';
import type { CommandOf } from '@/lib/commands/schema';
import { refusalToGrant, type Refusal } from '@/lib/evaluator/authority';
import { emptyCrowd, type Crowd } from '@/lib/evaluator/census';
import { contextOf } from '@/lib/evaluator/context';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { Impact } from '@/lib/evaluator/impact';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import { Viewer } from '@/lib/evaluator/viewer';
import { addedGrants, dormantGrant, idleRevoke, lockouts, type Warning } from '@/lib/evaluator/warnings';

/** Past this many objects a preview stops, and its counts are lower bounds. */
export const MAX_PREVIEW_OBJECTS = 200_000;
const OBJECTS_PER_TURN = 200;
const MAX_LISTED = 50;
const MAX_NAMED = 5;

type Person = Pick<Principal, 'name' | 'kind'>;

export interface PreviewItem extends ObjectRef {
  privilege: Privilege;
  gaining: { total: number; names: string[] };
  losing: { total: number; names: string[] };
}

export interface Preview {
  /** Users and service principals who can afterwards use some privilege on some object that they could not before. */
  principalsGaining: number;
  principalsLosing: number;
  objectsAffected: number;
  /** The first of each. */
  gaining: Person[];
  losing: Person[];
  items: PreviewItem[];
  warnings: Warning[];
  /** The grants, mostly of USE, that the new ones need in order to work, and why the actor may not add each. */
  missingGrants: { command: CommandOf<'grant'>; refusal: Refusal }[];
  /** How many facts would change. */
  changes: number;
  /** Only the objects whose metadata the actor may read are counted. */
  limited: boolean;
  /** It stopped at `MAX_PREVIEW_OBJECTS`. */
  partial: boolean;
}

/** What the draft would do to effective access. Call it inside the plan, after the commands. */
export async function previewOf(draft: Draft): Promise<Preview> {
  const actorId = draft.actor.principalId as number;
  // Access counts from wherever it can be used, so the workspace that the change is made from does not narrow it.
  const before = new Viewer(contextOf(draft.before, draft.now), draft.before.principal(actorId));
  const after = new Viewer(
    contextOf(draft.state, draft.now),
    draft.state.principals.get(actorId) ?? { ...before.principal, active: false },
  );
  const changes = draft.changes();
  const impact = new Impact(before.context, after.context, changes);
  const namesIn = (crowd: Crowd): PreviewItem['gaining'] => ({
    total: crowd.size(),
    names: impact.roster
      .peopleIn(crowd)
      .slice(0, MAX_NAMED)
      .map(({ name }) => name),
  });

  const [gaining, losing] = [emptyCrowd(), emptyCrowd()];
  const items: PreviewItem[] = [];
  const affected: Securable[] = [];
  let [visited, objectsAffected] = [0, 0];
  for (const { before: was, after: is, differences } of impact.objects()) {
    if (++visited > MAX_PREVIEW_OBJECTS) break;
    if (visited % OBJECTS_PER_TURN === 0) await nextTurn();
    const [viewer, object] = was ? [before, was] : [after, is as Securable];
    if (differences.length === 0 || !viewer.seesAllGrantsOn(object)) continue;
    if (objectsAffected++ < MAX_LISTED && was) affected.push(was);
    for (const difference of differences) {
      gaining.union(difference.gaining);
      losing.union(difference.losing);
      if (items.length === MAX_LISTED) continue;
      const { privilege } = difference;
      items.push({
        ...refOf(viewer.state, object),
        privilege,
        gaining: namesIn(difference.gaining),
        losing: namesIn(difference.losing),
      });
    }
  }

  const firstOf = (crowd: Crowd): Person[] =>
    impact.roster
      .peopleIn(crowd)
      .slice(0, MAX_LISTED)
      .map(({ name, kind }) => ({ name, kind }));
  const dormant = addedGrants(changes)
    .slice(0, MAX_LISTED)
    .flatMap((grant) => {
      const found = dormantGrant(after, grant);
      return found ? { ...found, until: grant.expiresAt ?? undefined } : [];
    });
  const missingGrants = dormant.flatMap(({ grantee, missing, until }) =>
    missing.map(({ place, privilege }) => ({
      command: {
        type: 'grant' as const,
        object: refOf(after.state, place.object),
        privileges: [privilege],
        grantee: grantee.name,
        until,
      },
      refusal: refusalToGrant(after, place.object, privilege),
    })),
  );
  return {
    principalsGaining: gaining.size(),
    principalsLosing: losing.size(),
    objectsAffected,
    gaining: firstOf(gaining),
    losing: firstOf(losing),
    items,
    warnings: [
      ...lockouts(before, after, affected),
      ...draft.revokes.slice(0, MAX_LISTED).flatMap((revocation) => idleRevoke(before, after, revocation) ?? []),
      ...dormant.map(({ warning }) => warning),
    ],
    missingGrants: [...new Map(missingGrants.map((missing) => [JSON.stringify(missing.command), missing])).values()],
    changes: changes.length,
    limited: !before.hasFullView,
    partial: visited > MAX_PREVIEW_OBJECTS,
  };
}
