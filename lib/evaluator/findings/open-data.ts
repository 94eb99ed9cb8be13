import type { Context } from '../context';
import { ACCOUNT_USERS, ACCOUNT_USERS_ID, type Securable } from '../facts';
import { bitOf, givenBy, type Ground } from '../holding';
import { PLAIN_WORKSPACE } from '../identities';
import { memo } from '../memo';
import type { Place } from '../place';
import { isWriting, type Privilege } from '../privileges';
import { reachFrom } from '../requirements';
import { Subject } from '../subject';
import { listInWords } from '../words';
import { findingOn, type Rule, type Search } from './finding';
import { withdrawal } from './fixes';
import { grantsToAny, placesIn } from './scan';
import { examplesOf, groundInWords, nameOf } from './words';

const ON_DATA: readonly Privilege[] = ['SELECT', 'MODIFY', 'READ VOLUME', 'WRITE VOLUME'];
/** These lead to data that no grant in the metastore guards. */
const AROUND_GRANTS: readonly Privilege[] = ['READ FILES', 'WRITE FILES', 'USE CONNECTION'];

function dataPrivileges({ object, shape }: Place, mask: number): Privilege[] {
  // MODIFY on external metadata edits its lineage.
  if (object.kind === 'EXTERNAL METADATA') return [];
  return [...ON_DATA, ...AROUND_GRANTS].filter((privilege) => mask & (shape.bits.get(privilege) ?? 0));
}

/** Undoing an isolation, or binding one more workspace, opens the data further. */
function workspacesReaching({ state }: Context, { top }: Place): number[] {
  const ids = [PLAIN_WORKSPACE, ...state.workspaces.values().map(({ id }) => id)];
  return ids.filter((id) => reachFrom(state, id, top) !== 'UNBOUND');
}

function* openedBy(everyone: Subject, ground: Ground): Search<Ground> {
  const { context } = everyone;
  const { level, grant } = ground;
  const privileges = dataPrivileges(level, grant ? givenBy(grant, level, context) : level.shape.owned);
  if (privileges.length === 0) return;
  const opened = new Map<Privilege, Securable[]>();
  for (const place of placesIn(context.state, level)) {
    for (const privilege of privileges) {
      if (place.shape.acts & bitOf({ place, privilege }) && everyone.canAt(privilege, place)) {
        memo(opened, privilege, () => []).push(place.object);
      }
    }
    yield null;
  }
  if (opened.size === 0) return;
  const isGrave = [...opened.keys()].some((privilege) => isWriting(privilege) || AROUND_GRANTS.includes(privilege));
  yield {
    ...findingOn(context, 'open-data', isGrave ? 'high' : 'medium', ground),
    stakes: Array.from(opened, ([privilege, objects]) => ({ privilege, objects })),
    factors: workspacesReaching(context, level),
  };
}

/** A grant or ownership through which every account can really use data. */
export const openData: Rule<Ground> = {
  *find(context) {
    const { state } = context;
    const everyone = new Subject(context, state.principal(ACCOUNT_USERS_ID));
    const holder = everyone.holder();
    const identities = holder.identities();
    for (const level of placesIn(state)) {
      const { ownerId } = level.object;
      if (holder.is(ownerId)) yield* openedBy(everyone, { holderId: ownerId as number, level, grant: null });
      for (const ground of grantsToAny(state, level, identities)) yield* openedBy(everyone, ground);
      yield null;
    }
  },
  tell(viewer, { evidence, object, stakes = [] }) {
    const { state } = viewer;
    const objects = [...new Set(stakes.flatMap((stake) => stake.objects))];
    const what = objects[0]?.id === object.id ? 'it' : examplesOf(objects, (each) => nameOf(state, each));
    const through = evidence.holderId === ACCOUNT_USERS_ID ? '' : ` and takes in ${ACCOUNT_USERS}`;
    const privileges = listInWords(stakes.map(({ privilege }) => privilege));
    return {
      reason: `${groundInWords(state, evidence)}${through}, so every account can use ${privileges} on ${what}.`,
      fixes: [withdrawal(viewer, evidence)],
    };
  },
};
