import { z } from 'zod';
import type { Caveat } from '@/lib/evaluator/caveats';
import type { Context } from '@/lib/evaluator/context';
import type { Securable } from '@/lib/evaluator/facts';
import { caveatsOfMirror } from '@/lib/evaluator/gaps';
import { isLive } from '@/lib/evaluator/holding';
import { listGrants } from '@/lib/evaluator/listing';
import { refOf, requirePrincipal, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { placeOf } from '@/lib/evaluator/place';
import type { Run } from '@/lib/evaluator/reach/reach';
import { Subject } from '@/lib/evaluator/subject';
import type { Reader } from '@/lib/gate/gate';
import { isPresent, timedQuestion, whenFields } from '@/lib/history/past';
import { filterField, pageFields, type Page } from '@/lib/paging';
import { principalField } from '@/lib/questions/fields';
import { timeCell } from '@/lib/questions/question';
import { knownTo, matchingRuns, pageOfRuns, runsOf, runsWhere } from './runs';

/** Past this many, what is owned is found sooner a schema at a time. */
const MANY_OWNED = 20_000;

const holdingsInput = z.strictObject({
  principal: principalField,
  of: z.enum(['grants', 'owned', 'owned-directly']).default('grants'),
  filter: filterField,
  ...whenFields,
  ...pageFields,
});

export interface Holding extends ObjectRef {
  /** Each grant on it, or its ownership, with the identity that has it. */
  held: { privilege: string; through: string; expiresAt: number | null }[];
  /** False for an object that is named only because the caller has a grant on it. */
  visible: boolean;
}

function ownedBy({ state }: Context, ownerIds: readonly number[]): Run[] {
  if (ownerIds.reduce((sum, id) => sum + state.ownedBy.count(id), 0) > MANY_OWNED)
    return runsWhere(state, ({ ownerId }) => ownerId !== null && ownerIds.includes(ownerId));
  return runsOf(
    state,
    ownerIds.flatMap((id) => state.ownedBy.at(id)),
  );
}

function grantedTo(context: Context, granteeIds: readonly number[]): Run[] {
  const { state } = context;
  const grants = granteeIds.flatMap((id) => state.grantsTo.at(id)).filter((grant) => isLive(grant, context));
  return runsOf(state, new Set(grants.map(({ securableId }) => state.securable(securableId))));
}

function listHoldings(
  { viewer, state }: Reader,
  input: z.output<typeof holdingsInput>,
): Page<Holding> & { limited: boolean; caveats: Caveat[] } {
  const { context } = viewer;
  const principal = requirePrincipal(state, input.principal ?? viewer.principal.name);
  const holder = new Subject(context, principal).holder();
  const isOwned = input.of !== 'grants';
  const isDirect = input.of === 'owned-directly';
  const runs = (isOwned ? ownedBy : grantedTo)(context, isDirect ? [principal.id] : holder.identities());
  // A principal may always list the grants made to its own identities.
  const limited = !viewer.hasFullView && (isOwned || principal.id !== viewer.principal.id || !isPresent(input));
  // Whoever sees an object is told its owner. Who else stands behind that owner is a question about access.
  const mayKnow = (object: Securable): boolean =>
    isDirect ? viewer.sees(object) : viewer.mayAskAbout(principal, object);
  const shown = matchingRuns(state, limited ? knownTo(viewer, runs, mayKnow) : runs, input.filter);

  const heldOn = (object: Securable): Holding['held'] => {
    if (isOwned)
      return [{ privilege: 'OWNER', through: state.principal(object.ownerId as number).name, expiresAt: null }];
    return listGrants(context, placeOf(state, object), (id) => holder.is(id))
      .filter(({ on }) => on.id === object.id)
      .map(({ privilege, granteeName, expiresAt }) => ({ privilege, through: granteeName, expiresAt }))
      .sort((a, b) => compareText(a.privilege, b.privilege));
  };
  const show = (object: Securable): Holding => {
    const { kind, name } = refOf(state, object);
    return { kind, name, held: heldOn(object), visible: viewer.sees(object) };
  };
  return { ...pageOfRuns(state, shown, input, show), limited, caveats: caveatsOfMirror(state) };
}

/** What a principal has been granted, or owns, itself and through its groups; or what it owns itself. */
export const holdingsQuestion = timedQuestion({
  input: holdingsInput,
  run: listHoldings,
  table: ({ items }) => ({
    columns: ['kind', 'name', 'privilege', 'through', 'until'],
    rows: items.flatMap(({ kind, name, held }) =>
      held.map(({ privilege, through, expiresAt }) => [kind, name, privilege, through, timeCell(expiresAt)]),
    ),
  }),
});
