/** Dropping objects. */
import type { CommandOf } from '@/lib/commands/schema';
import type { Securable } from '@/lib/evaluator/facts';
import { fullName, objectById, withContents, type World } from '../world';
import { isOver } from './paths';
import type { Trial } from './trial';

function isInUse(world: World, object: Securable): boolean {
  const linked = world.link.some(
    ({ kind, fromId, toId }) =>
      toId === object.id && (kind === 'BUILT ON' || (kind === 'ASSET' && objectById(world, fromId)!.kind === 'SHARE')),
  );
  const underneath = (other: Securable): boolean =>
    other.kind !== 'EXTERNAL LOCATION' &&
    other.path !== null &&
    object.path !== null &&
    isOver(object.path, other.path);
  return linked || (object.kind === 'EXTERNAL LOCATION' && world.securable.some(underneath));
}

export function removeObject(trial: Trial, object: Securable): void {
  const { world } = trial;
  for (const gone of withContents(world, object)) {
    trial.require(!isInUse(world, gone), 'IN_USE');
    trial.remove('securable', ({ id }) => id === gone.id);
    trial.remove('grant', ({ securableId, granteeId }) => securableId === gone.id || granteeId === gone.id);
    trial.remove('binding', ({ securableId }) => securableId === gone.id);
    trial.remove('link', ({ fromId, toId }) => fromId === gone.id || toId === gone.id);
    trial.remove('source', ({ securableId }) => securableId === gone.id);
    for (const { id, targetId } of trial.after.source) {
      if (targetId === gone.id) trial.edit('source', id, { targetId: null, lostName: fullName(world, gone) });
    }
  }
}

export function drop(trial: Trial, command: CommandOf<'drop'>): void {
  if (command.ifExists && !trial.lookUp(command.object)) return;
  const object = trial.find(command.object);
  trial.permit(trial.mayAlter(object));
  trial.require(object.kind !== 'METASTORE', 'INVALID');
  const counts = (inner: Securable): boolean =>
    inner !== object && !(inner.kind === 'SCHEMA' && inner.name === 'default');
  trial.require(command.cascade || !withContents(trial.world, object).some(counts), 'NOT_EMPTY');
  removeObject(trial, object);
}
