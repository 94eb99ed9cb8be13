/** What a body reads, writes and calls. */
import type { CommandOf } from '@/lib/commands/schema';
import type { Securable, Source } from '@/lib/evaluator/facts';

import { namespaceOf, objectNamed, type World } from '../world';
import type { Trial } from './trial';

const kindRead = (privilege: string): string => (privilege === 'EXECUTE' ? 'FUNCTION' : 'TABLE');

export type UsableSource = Omit<Source, 'id' | 'securableId'>;

export function usableSources(trial: Trial, named: CommandOf<'redefine'>['sources']): UsableSource[] {
  return named.flatMap(({ privilege, name, optional }) => {
    const ref = { kind: kindRead(privilege), name };
    const target = optional ? trial.lookUp(ref) : trial.find(ref);
    if (!target) return [];
    trial.permit(trial.can(privilege, target));
    return [{ privilege, targetId: target.id, lostName: null }];
  });
}

export function setSources(trial: Trial, object: Securable, sources: UsableSource[]): void {
  trial.remove('source', ({ securableId }) => securableId === object.id);
  for (const source of sources) trial.add('source', { ...source, securableId: object.id });
}

/** A dropped source is found again as soon as an object has its name. */
export function findLostSources(trial: Trial): void {
  for (const { id, privilege, lostName } of trial.after.source) {
    const target = lostName === null ? undefined : objectNamed(trial.after, namespaceOf(kindRead(privilege)), lostName);
    if (!target) continue;
    trial.edit('source', id, { targetId: target.id, lostName: null });
    trial.require(!reachesItself(trial.after, target), 'INVALID');
  }
}

export function reachesItself(world: World, object: Securable): boolean {
  const readBy = (id: number | null): (number | null)[] =>
    world.source.filter(({ securableId }) => securableId === id).map(({ targetId }) => targetId);
  const reached = new Set(readBy(object.id));
  for (const id of reached) for (const next of readBy(id)) reached.add(next);
  return reached.has(object.id);
}
