import { z } from 'zod';
import type { Securable } from '@/lib/evaluator/facts';
import { isLive } from '@/lib/evaluator/holding';
import { listGrants } from '@/lib/evaluator/listing';
import { refOf, requirePrincipal, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { placeOf } from '@/lib/evaluator/place';
import { Subject } from '@/lib/evaluator/subject';
import type { Reader } from '@/lib/gate/gate';
import { isPresent, timedQuestion, whenFields } from '@/lib/history/past';
import { pageFields, pageOf, type Page } from '@/lib/paging';
import { timeCell } from '@/lib/questions/question';
import { principalField } from './fields';
import { inTreeOrder, treeKey } from './tree-order';

const holdingsInput = z.strictObject({
  principal: principalField,
  of: z.enum(['grants', 'owned']).default('grants'),
  ...whenFields,
  ...pageFields,
});

export interface Holding extends ObjectRef {
  /** Each grant on it, or its ownership, with the identity that has it. */
  held: { privilege: string; through: string; expiresAt: number | null }[];
  /** False for an object that is named only because the caller has a grant on it. */
  visible: boolean;
}

function listHoldings(
  { viewer, state }: Reader,
  input: z.output<typeof holdingsInput>,
): Page<Holding> & { limited: boolean } {
  const { context } = viewer;
  const principal = requirePrincipal(state, input.principal ?? viewer.principal.name);
  const holder = new Subject(context, principal).holder();
  const isOwned = input.of === 'owned';
  const objects = holder.identities.flatMap((id) =>
    isOwned
      ? state.ownedBy.at(id)
      : state.grantsTo.at(id).flatMap((grant) => (isLive(grant, context) ? state.securable(grant.securableId) : [])),
  );
  // A principal may always list the grants made to its own identities.
  const limited = !viewer.hasFullView && (isOwned || principal.id !== viewer.principal.id || !isPresent(input));
  const shown = [...new Set(objects)].filter((object) => !limited || viewer.mayAskAbout(principal, object));

  const heldOn = (object: Securable): Holding['held'] => {
    if (isOwned)
      return [{ privilege: 'OWNER', through: state.principal(object.ownerId as number).name, expiresAt: null }];
    return listGrants(context, placeOf(state, object), (id) => holder.is(id))
      .filter(({ on }) => on.id === object.id)
      .map(({ privilege, granteeName, expiresAt }) => ({ privilege, through: granteeName, expiresAt }))
      .sort((a, b) => compareText(a.privilege, b.privilege));
  };
  const show = (object: Securable): Holding => ({
    ...refOf(state, object),
    held: heldOn(object),
    visible: viewer.sees(object),
  });
  return { ...pageOf(inTreeOrder(state, shown), input, (object) => treeKey(state, object), show), limited };
}

/** What a principal has been granted, or owns, itself and through its groups. */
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
