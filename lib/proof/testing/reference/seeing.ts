/** Seeing objects and their grants. */
import type { Grant, Securable } from '@/lib/evaluator/facts';
import { holds, holdsAll, identities, usageOf, type Asker } from './holding';
import { hasManagerRights, readsMetadata } from './managing';
import { actingOn, grantableOn } from './table';
import { can } from './using';
import { reachOf } from './workspaces';
import { catalogOf, levels, liveGrants, metastore, type World } from './world';

function seesThroughSharing(asker: Asker, object: Securable): boolean {
  const { world } = asker;
  const has = (privilege: string): boolean => can(asker, privilege, metastore(world));
  switch (object.kind) {
    case 'PROVIDER':
      return has('USE PROVIDER') || (object.subtype === 'MARKETPLACE' && has('USE MARKETPLACE ASSETS'));
    case 'RECIPIENT':
      return has('USE RECIPIENT');
    default:
      return object.kind === 'SHARE' && has('USE SHARE');
  }
}

export function sees(asker: Asker, object: Securable): boolean {
  const { world } = asker;
  if (!asker.principal.active) return false;
  if (object.kind === 'METASTORE') return true;
  const chain = levels(world, object);
  if (reachOf(asker, object) === 'none') return chain.length === 1 && hasManagerRights(asker, object);
  return (
    readsMetadata(asker, object) ||
    holds(asker, 'BROWSE', catalogOf(world, object) ?? object) ||
    (holdsAll(asker, usageOf(chain)) && actingOn(world, object).some((privilege) => holds(asker, privilege, object))) ||
    seesThroughSharing(asker, object)
  );
}

/** The grants on the object, and those above it that pass down to it. */
function grantsReaching(world: World, object: Securable): Grant[] {
  if (object.kind === 'METASTORE') return liveGrants(world, object);
  const inherited = levels(world, object)
    .slice(0, -1)
    .flatMap((container) =>
      liveGrants(world, container).filter(({ privilege }) =>
        [container, object].every((level) => grantableOn(world, level).includes(privilege)),
      ),
    );
  const fromMetastore = liveGrants(world, metastore(world)).filter(
    ({ privilege }) => privilege === 'READ METADATA' && grantableOn(world, object).includes(privilege),
  );
  return [...liveGrants(world, object), ...inherited, ...fromMetastore];
}

export function seesAllGrants(asker: Asker, object: Securable): boolean {
  if (object.kind === 'METASTORE' && asker.principal.accountAdmin) return asker.principal.active;
  return readsMetadata(asker, object) || (object.kind === 'SHARE' && can(asker, 'USE SHARE', metastore(asker.world)));
}

/** For an object that the asker sees. */
export const visibleGrants = (asker: Asker, object: Securable): Grant[] =>
  grantsReaching(asker.world, object).filter(
    ({ granteeId }) => seesAllGrants(asker, object) || identities(asker).includes(granteeId),
  );
