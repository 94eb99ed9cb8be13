import { z } from 'zod';
import { objectRef, type CommandOf } from '@/lib/commands/schema';
import { requireAskable, requireSinglePrivilege } from '@/lib/evaluator/applicability';
import { refusalToGrant, type Refusal } from '@/lib/evaluator/authority';
import { caveatsForEveryone, caveatsForReach, type Caveat } from '@/lib/evaluator/caveats';
import { explain, type Explanation } from '@/lib/evaluator/explain';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { levelsOf, refOf, requirePrincipal, type ObjectRef } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import { reach } from '@/lib/evaluator/reach';
import type { State } from '@/lib/evaluator/state/state';
import { Subject } from '@/lib/evaluator/subject';
import { whoCan } from '@/lib/evaluator/who-can';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, pageOf, sortKey, type Page } from '@/lib/paging';

/** `name` may be left out for the metastore. */
export const objectFields = { kind: objectRef.shape.kind, name: objectRef.shape.name.default('') };
const privilege = objectRef.shape.kind;
/** The caller, when left out. */
const principal = objectRef.shape.name.optional();

export const checkInput = z.strictObject({ principal, privilege, ...objectFields });

export interface Answer extends Explanation {
  principal: Pick<Principal, 'name' | 'kind'>;
  /** The fix as commands, and why the caller may not make it. */
  fixCommands: CommandOf<'grant'>[];
  fixRefusal: Refusal;
}

export function check({ viewer, state }: Reader, input: z.output<typeof checkInput>): Answer {
  const object = viewer.find(input);
  const name = input.principal ?? viewer.principal.name;
  viewer.requireMayAskAbout(name, object);
  const asked = requirePrincipal(state, name);
  const explanation = explain(viewer, asked, requireAskable(state, placeOf(state, object), input.privilege), object);
  const grants = explanation.fix?.grants ?? [];
  return {
    ...explanation,
    principal: { name: asked.name, kind: asked.kind },
    fixCommands: grants.map((grant) => ({
      type: 'grant',
      object: grant.object,
      privileges: [grant.privilege],
      grantee: asked.name,
    })),
    fixRefusal:
      grants.map((grant) => refusalToGrant(viewer, viewer.find(grant.object), grant.privilege)).find(Boolean) ?? null,
  };
}

export const whoCanInput = z.strictObject({ privilege, ...objectFields, ...pageFields });

export function listWhoCan(
  { viewer, state }: Reader,
  input: z.output<typeof whoCanInput>,
): Page<Pick<Principal, 'name' | 'kind'>> & { caveats: Caveat[] } {
  const object = viewer.find(input);
  viewer.requireMetadata(object);
  const place = placeOf(state, object);
  const asked = requireAskable(state, place, input.privilege);
  const people = whoCan(viewer.context, asked, object);
  return {
    ...pageOf(
      people,
      input,
      ({ name }) => name,
      ({ name, kind }) => ({ name, kind }),
    ),
    caveats: caveatsForEveryone(viewer, place, asked),
  };
}

export const reachInput = z.strictObject({ principal, privilege, ...pageFields });

/** Sorts as the tree does. */
export function treeKey(state: State, object: Securable): string {
  return sortKey(...levelsOf(state, object).flatMap(({ name, kind }) => [name, kind]));
}

export function listReach(
  { viewer, state }: Reader,
  input: z.output<typeof reachInput>,
): Page<ObjectRef> & { limited: boolean; caveats: Caveat[] } {
  const asked = requirePrincipal(state, input.principal ?? viewer.principal.name);
  const wanted = requireSinglePrivilege(input.privilege);
  const reached = reach(new Subject(viewer.context, asked), wanted);
  // Whatever one can use, one sees.
  const limited = asked.id !== viewer.principal.id && !viewer.hasFullView;
  const shown = limited ? reached.filter((object) => viewer.readsMetadata(object)) : reached;
  return {
    ...pageOf(
      shown,
      input,
      (object) => treeKey(state, object),
      (object) => refOf(state, object),
    ),
    limited,
    caveats: caveatsForReach(viewer, wanted, shown),
  };
}
