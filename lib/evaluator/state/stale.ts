import { updateSorted, type Order } from './sorted';

/** Past this many, working a value out afresh is no slower than patching it. */
const MAX_EDITS = 200;

/** A value as it was last worked out, and what has changed since. */
export interface Stale<Value, Edit> {
  readonly value: Value;
  readonly edits: readonly Edit[];
}

/** What to keep of a value after one more edit: `fresh` if it was worked out since the last, or else `stale`. */
export function outdate<Value, Edit>(
  fresh: Value | undefined,
  stale: Stale<Value, Edit> | undefined,
  edit: Edit,
): Stale<Value, Edit> | undefined {
  if (fresh !== undefined) return { value: fresh, edits: [edit] };
  return stale && stale.edits.length < MAX_EDITS ? { value: stale.value, edits: [...stale.edits, edit] } : undefined;
}

export type StaleList<Item> = Stale<readonly Item[], { item: Item; present: boolean }>;

/** A sorted list, patched if there is a stale one. */
export function sortedAfresh<Item>(stale: StaleList<Item> | undefined, all: () => Item[], order: Order<Item>): Item[] {
  if (!stale) return all().sort(order);
  const items = stale.value.slice();
  for (const { item, present } of stale.edits) updateSorted(items, item, present, order);
  return items;
}
