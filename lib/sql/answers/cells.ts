import type { Securable } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';

/** Null when an import did not say. */
export function ownerName(state: State, { ownerId }: Securable): string | null {
  return ownerId === null ? null : state.principal(ownerId).name;
}
