/** Managing, and reading metadata. */
import type { Securable } from '@/lib/evaluator/facts';
import { holdsAll, isGranted, owns, usageOf, type Asker } from './holding';
import { reachOf } from './workspaces';
import { levels, metastore } from './world';

export const isMetastoreAdmin = (asker: Asker): boolean => owns(asker, metastore(asker.world));

function atSomeLevel(asker: Asker, object: Securable, test: (level: Securable) => boolean): boolean {
  const chain = levels(asker.world, object);
  return chain.some((level, depth) => test(level) && holdsAll(asker, usageOf(chain.slice(0, depth))));
}

/** Leaves out being active and bindings, as does `hasMetadataRights`. */
export const hasManagerRights = (asker: Asker, object: Securable): boolean =>
  isMetastoreAdmin(asker) ||
  atSomeLevel(asker, object, (level) => owns(asker, level) || isGranted(asker, 'MANAGE', level));

export const hasMetadataRights = (asker: Asker, object: Securable): boolean =>
  hasManagerRights(asker, object) ||
  isGranted(asker, 'READ METADATA', metastore(asker.world)) ||
  atSomeLevel(asker, object, (level) => isGranted(asker, 'READ METADATA', level));

export const manages = (asker: Asker, object: Securable): boolean =>
  asker.principal.active && reachOf(asker, object) !== 'none' && hasManagerRights(asker, object);

export const readsMetadata = (asker: Asker, object: Securable): boolean =>
  asker.principal.active && reachOf(asker, object) !== 'none' && hasMetadataRights(asker, object);
