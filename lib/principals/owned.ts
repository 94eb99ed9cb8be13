import type { z } from 'zod';
import { refOf, requirePrincipal, type ObjectRef } from '@/lib/evaluator/names';
import type { Reader } from '@/lib/gate/gate';
import { decodeCursor, encodeCursor, pageFields, pageSize } from '@/lib/paging';
import { principalInput } from './principal';

export const ownedInput = principalInput.extend(pageFields);

/** What a principal owns itself, oldest first. It has no total, since one principal may own every table. */
export function listOwned(
  { viewer, state }: Reader,
  input: z.infer<typeof ownedInput>,
): { items: ObjectRef[]; next: string | null; limited: boolean } {
  const owned = state.ownedBy.at(requirePrincipal(state, input.name).id);
  const after = input.cursor ? Number(decodeCursor(input.cursor)) : 0;
  const limited = !viewer.hasFullView;
  const items: ObjectRef[] = [];
  let last = after;
  for (const id of Float64Array.from(owned, (object) => object.id).sort()) {
    const object = id > after ? state.securable(id) : undefined;
    if (!object || !viewer.sees(object)) continue;
    if (items.length === pageSize(input)) return { items, next: encodeCursor(String(last)), limited };
    items.push(refOf(state, object));
    last = id;
  }
  return { items, next: null, limited };
}
