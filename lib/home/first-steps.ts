import { refusalToAdminister } from '@/lib/evaluator/authority';
import { ACCOUNT_USERS_ID, METASTORE_ID } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';
import type { Reader } from '@/lib/gate/gate';

/** Which of them are done. */
export type FirstSteps = Record<'objects' | 'browse' | 'invite', boolean>;

/** A new metastore has one catalog with one empty schema. */
function holdsMoreThanAtFirst(state: State): boolean {
  let [id, depth] = [METASTORE_ID, 0];
  for (let children = state.children.get(id); children; children = state.children.get(id)) {
    if (children.size > 1 || ++depth > 2) return true;
    id = children.sorted()[0]?.id as number;
  }
  return false;
}

/** For an admin who sees everything, until the installation has objects and a second person. */
export async function firstSteps({ viewer, state, store: { db } }: Reader): Promise<FirstSteps | null> {
  if (refusalToAdminister(viewer) || !viewer.hasFullView) return null;
  const objects = state.upstream !== null || holdsMoreThanAtFirst(state);
  const invited = await db.oneTimeLink.count({ where: { kind: 'invite', principalId: { not: viewer.principal.id } } });
  const invite = invited > 0 || (await db.authUser.count({ take: 2 })) > 1;
  if (objects && invite) return null;
  const browse = state
    .childrenOf(METASTORE_ID)
    .some(({ id }) =>
      state.grantsOn(id).some(({ granteeId, privilege }) => granteeId === ACCOUNT_USERS_ID && privilege === 'BROWSE'),
    );
  return { objects, browse, invite };
}
