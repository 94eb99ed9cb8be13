import type { Ground } from '../holding';
import { findingOn, type Rule } from './finding';
import { moveToGroup, withdrawal } from './fixes';
import { scanGrants, scanObjects, type GrantGround } from './scan';
import { groundInWords } from './words';

/** ALL PRIVILEGES or MANAGE on a catalog, for a user or service principal. */
export const broadGrant: Rule<Ground> = {
  find: (context) =>
    scanGrants(context, (ground, { kind, active }) => {
      const isBroad = ['ALL PRIVILEGES', 'MANAGE'].includes(ground.grant.privilege);
      if (!isBroad || ground.level.object.kind !== 'CATALOG' || kind === 'GROUP' || !active) return null;
      return findingOn(context, 'broad-grant', kind === 'USER' ? 'medium' : 'low', ground);
    }),
  tell: (viewer, { evidence }) => ({
    reason: `${groundInWords(viewer.state, evidence)} directly: it covers all that is or will be there, and stays when they leave their team.`,
    fixes: [...moveToGroup(viewer, evidence as GrantGround), withdrawal(viewer, evidence)],
  }),
};

export const deactivatedGrant: Rule<Ground> = {
  find: (context) =>
    scanGrants(context, (ground, { active }) =>
      active ? null : findingOn(context, 'deactivated-grant', 'low', ground),
    ),
  tell: (viewer, { evidence }) => ({
    reason: `${groundInWords(viewer.state, evidence)} but is deactivated; the grant would work again if the account were reactivated.`,
    fixes: [withdrawal(viewer, evidence)],
  }),
};

export const deactivatedOwner: Rule<Ground> = {
  find: (context) =>
    scanObjects(context, (level) => {
      const holderId = level.object.ownerId;
      if (holderId === null || context.state.principal(holderId).active) return null;
      const severity = level.object.kind === 'METASTORE' ? 'high' : 'medium';
      return findingOn(context, 'deactivated-owner', severity, { holderId, level, grant: null });
    }),
  tell: (viewer, { evidence }) => ({
    reason: `${groundInWords(viewer.state, evidence)} but is deactivated, and can no longer look after it.`,
    fixes: [withdrawal(viewer, evidence)],
  }),
};
