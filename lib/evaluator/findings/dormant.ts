import { doubtsAboutHolders } from '../caveats';
import { censusOf, type Crowd } from '../census';
import type { Context } from '../context';
import { ACCOUNT_USERS_ID, type Principal } from '../facts';
import { givenBy, groundsFor, type Need } from '../holding';
import { ANY_WORKSPACE, identitiesOf } from '../identities';
import { memo } from '../memo';
import { placeUnder } from '../place';
import type { Privilege } from '../privileges';
import { needInWords } from '../reasons';
import { usageNeeds } from '../requirements';
import { isOversight } from '../shapes';
import { listInWords } from '../words';
import { findingOn, type Rule } from './finding';
import { addition, withdrawal } from './fixes';
import { scanGrants, type GrantGround } from './scan';
import { groundInWords } from './words';

const MAX_CROWDS = 16;

function keyOf({ place, privilege }: Need): string {
  return `${place.object.id} ${privilege}`;
}

/** The USE privileges without which a grant gives nothing. USE SCHEMA on a catalog stands for any schema in it. */
function usageFor({ level, grant }: GrantGround): Need[] {
  const privilege = grant.privilege as Privilege;
  if (privilege === 'BROWSE') return [];
  if (isOversight(privilege)) return usageNeeds(level.parent);
  const passesDown = level.object.kind === 'CATALOG' && !level.shape.actions.includes(privilege);
  return [...usageNeeds(level), ...(passesDown ? [{ place: level, privilege: 'USE SCHEMA' as const }] : [])];
}

/** Who holds USE privileges, in any workspace. Valid while the state stays as it is. */
class Entrants {
  private readonly holderIds = new Map<string, Set<number>>();
  /** For the last few lists of needs. Grants come in the order of the tree, so the earlier ones seldom return. */
  private readonly crowds = new Map<string, Crowd>();
  /** Used again, since thousands of new ones would set off full garbage collections. */
  private readonly spare: Crowd[] = [];
  /** By group: those in it, itself included, who are not active people and whose rights still count. */
  private readonly others = new Map<number, Principal[]>();

  constructor(private readonly context: Context) {
    const { state } = context;
    for (const principal of state.sortedPrincipals()) {
      // A view or share works with the rights of its owner, even a group or someone deactivated.
      if (principal.kind !== 'GROUP' && (principal.active || state.ownedBy.count(principal.id) === 0)) continue;
      for (const id of identitiesOf(state, principal.id)) memo(this.others, id, () => []).push(principal);
    }
  }

  lacking(principal: Principal, needs: readonly Need[]): Need[] {
    const anywhere = identitiesOf(this.context.state, principal.id);
    return needs.filter((need) => {
      const holders = this.holdersOf(need);
      return !anywhere.some((id) => holders.has(id));
    });
  }

  /** True too when the group has members that we do not know. */
  someMemberMeets(group: Principal, needs: readonly Need[]): boolean {
    const { state } = this.context;
    const members = censusOf(state).membersOfGroup(state, group.id, ANY_WORKSPACE);
    const able = this.meeting(needs);
    if (members instanceof Int32Array ? members.some((slot) => able.has(slot)) : members.intersects(able)) return true;
    const mayMeet = (other: Principal): boolean =>
      (other.membersUnknown && group.id !== ACCOUNT_USERS_ID) || this.lacking(other, needs).length === 0;
    return (this.others.get(group.id) ?? []).some(mayMeet);
  }

  /** The people who meet all of these, which are one or more. */
  private meeting(needs: readonly Need[]): Crowd {
    if (this.crowds.size > MAX_CROWDS) {
      this.spare.push(...this.crowds.values());
      this.crowds.clear();
    }
    return memo(this.crowds, needs.map(keyOf).join(), () => {
      const crowd = this.crowdOf(this.holdersOf(needs.at(-1) as Need));
      return needs.length > 1 ? crowd.intersection(this.meeting(needs.slice(0, -1))) : crowd;
    });
  }

  private holdersOf(need: Need): Set<number> {
    const { place, privilege } = need;
    return memo(this.holderIds, keyOf(need), () => {
      const inAnySchema = !place.shape.actions.includes(privilege);
      const schemas = inAnySchema ? this.context.state.childrenOf(place.object.id) : [];
      const levels = [place, ...schemas.map((schema) => placeUnder(place, schema))];
      const grounds = levels.flatMap((level) => groundsFor(this.context, { place: level, privilege }));
      return new Set(grounds.map(({ holderId }) => holderId));
    });
  }

  private crowdOf(holderIds: Iterable<number>): Crowd {
    const { state } = this.context;
    const crowd = this.spare.pop() ?? censusOf(state).roster.nobody();
    crowd.words.fill(0);
    for (const id of holderIds) censusOf(state).addHolder(state, crowd, id, ANY_WORKSPACE);
    return crowd;
  }
}

/** A grant that nobody can use, for lack of USE CATALOG or USE SCHEMA. */
export const dormantGrant: Rule<{ ground: GrantGround; missing: Need[] }> = {
  find(context) {
    const entrants = new Entrants(context);
    return scanGrants(context, (ground, grantee) => {
      if (!grantee.active || givenBy(ground.grant, ground.level, context) === 0) return null;
      const needs = usageFor(ground);
      const missing = entrants.lacking(grantee, needs);
      if (missing.length === 0 || (grantee.kind === 'GROUP' && entrants.someMemberMeets(grantee, needs))) return null;
      return { ...findingOn(context, 'dormant-grant', 'low', ground), evidence: { ground, missing } };
    });
  },
  tell(viewer, { evidence: { ground, missing } }) {
    const { state } = viewer;
    const grantee = state.principal(ground.holderId);
    const lacking = listInWords(missing.map((need) => needInWords(state, need)));
    const who = grantee.kind === 'GROUP' ? 'nobody in the group can use it, since it lacks' : 'cannot use it without';
    return {
      reason: `${groundInWords(state, ground)}, but ${who} ${lacking}.`,
      fixes: [
        addition(viewer, 'Add the USE grants', grantee, missing, ground.grant.expiresAt ?? undefined),
        withdrawal(viewer, ground),
      ],
      caveats: doubtsAboutHolders(viewer, missing),
    };
  },
};
