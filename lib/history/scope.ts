import type { ObjectRef } from '@/lib/evaluator/names';
import type { LogFilter } from './log-search';

export type Scope = Pick<LogFilter, 'objectIds' | 'catalogIds' | 'schemaIds'>;

/** These objects, with all that is or was in them. */
export function scopeOf(roots: readonly (Pick<ObjectRef, 'kind'> & { id: number })[]): Required<Scope> {
  const idsOf = (isWanted: (kind: string) => boolean): number[] => [
    ...new Set(roots.filter(({ kind }) => isWanted(kind)).map(({ id }) => id)),
  ];
  return {
    catalogIds: idsOf((kind) => kind === 'CATALOG'),
    schemaIds: idsOf((kind) => kind === 'SCHEMA'),
    objectIds: idsOf((kind) => kind !== 'CATALOG' && kind !== 'SCHEMA'),
  };
}
