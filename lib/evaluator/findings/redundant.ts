import type { Context } from '../context';
import type { Grant } from '../facts';
import { bitOf, givenBy } from '../holding';
import { identitiesOf, PLAIN_WORKSPACE } from '../identities';
import { placesUpFrom } from '../place';
import { isPrivilege } from '../privileges';
import { waysTo } from '../requirements';
import { isOversight } from '../shapes';
import type { State } from '../state/state';
import { findingOn, type Rule } from './finding';
import { withdrawal } from './fixes';
import { grantsToAny, scanGrants, type GrantGround } from './scan';
import { groundInWords, nameOf } from './words';

/** Those whose grants count for this grantee in every workspace where its own do. */
function sureIdentities(state: State, granteeId: number): readonly number[] {
  return identitiesOf(state, granteeId, state.principal(granteeId).workspaceId ?? PLAIN_WORKSPACE);
}

function endOf({ expiresAt }: Grant): number {
  return expiresAt ?? Infinity;
}

/** Whether `wider`, on the same object or one above, gives all that `narrower` does, to all its holders and for as long. */
function covers(context: Context, wider: GrantGround, narrower: GrantGround): boolean {
  const { state } = context;
  if (endOf(wider.grant) < endOf(narrower.grant)) return false;
  if (!sureIdentities(state, narrower.holderId).includes(wider.holderId)) return false;
  const given = givenBy(wider.grant, wider.level, context);
  const { privilege } = narrower.grant;
  if (isPrivilege(privilege) && isOversight(privilege)) {
    const keys = waysTo(state, narrower.level, privilege).flatMap((way) => way.slice(-1));
    return keys.some((need) => need.place.object.id === wider.level.object.id && given & bitOf(need));
  }
  // Nothing else passes down from the metastore.
  if (wider.level.top !== narrower.level.top) return false;
  return (givenBy(narrower.grant, narrower.level, context) & ~given) === 0;
}

/** Of grants that cover each other the oldest has no cover, so one always stays. */
function coverOf(context: Context, ground: GrantGround): GrantGround | undefined {
  const identities = sureIdentities(context.state, ground.holderId);
  for (const level of placesUpFrom(context.state, ground.level).reverse()) {
    for (const other of grantsToAny(context.state, level, identities)) {
      if (other.grant.id === ground.grant.id || !covers(context, other, ground)) continue;
      if (level !== ground.level || other.grant.id < ground.grant.id || !covers(context, ground, other)) return other;
    }
  }
  return undefined;
}

/** A grant that another makes needless. All of them can go at once without changing anyone's access. */
export const redundantGrant: Rule<{ ground: GrantGround; cover: GrantGround }> = {
  find: (context) =>
    scanGrants(context, (ground, { active }) => {
      const cover = active && givenBy(ground.grant, ground.level, context) !== 0 && coverOf(context, ground);
      return cover ? { ...findingOn(context, 'redundant-grant', 'low', ground), evidence: { ground, cover } } : null;
    }),
  tell(viewer, { evidence: { ground, cover } }) {
    const { state } = viewer;
    const whose =
      cover.holderId === ground.holderId ? 'another grant,' : `the grant to ${state.principal(cover.holderId).name}`;
    return {
      reason: `${groundInWords(state, ground)}, and gets as much from ${whose} of ${cover.grant.privilege} on ${nameOf(state, cover.level.object)}.`,
      fixes: [withdrawal(viewer, ground)],
    };
  },
};
