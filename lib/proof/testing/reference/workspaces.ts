/** What bindings let a workspace do. */
import type { Securable } from '@/lib/evaluator/facts';
import { IMAGINED_WORKSPACE, type Asker } from './holding';
import { levels, type World } from './world';

export const BINDABLE = ['CATALOG', 'EXTERNAL LOCATION', 'STORAGE CREDENTIAL', 'SERVICE CREDENTIAL'];

/** With no workspace named, bindings are ignored. */
export function reachOf({ world, workspaceId }: Asker, object: Securable): 'none' | 'read' | 'write' {
  const top = levels(world, object)[0];
  if (workspaceId === null || !top?.isolated) return 'write';
  const binding = world.binding.find((row) => row.securableId === top.id && row.workspaceId === workspaceId);
  if (!binding) return 'none';
  return binding.readOnly ? 'read' : 'write';
}

const everyWorkspace = (world: World): number[] =>
  world.workspace.length > 0 ? world.workspace.map(({ id }) => id) : [IMAGINED_WORKSPACE];

/** The asker in the workspace that it named, or else in each there is. */
export const placed = (asker: Asker): Asker[] =>
  asker.workspaceId === null ? everyWorkspace(asker.world).map((workspaceId) => ({ ...asker, workspaceId })) : [asker];

/** Whether bindings allow a change other than to grants, owners and bindings. */
export function bindingsAllowChange(asker: Asker, object: Securable): boolean {
  if (asker.workspaceId === null && levels(asker.world, object)[0]?.kind !== 'CATALOG') return true;
  return placed(asker).some((there) => reachOf(there, object) === 'write');
}
