import type { Securable } from './facts';

/** By code unit, so that order and cursors are the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function compareSiblings(a: Securable, b: Securable): number {
  return compareText(a.name, b.name) || compareText(a.kind, b.kind);
}

/** The first index from `start` on whose item is not `before`, in a list where all that are come first. */
export function partitionPoint<Item>(items: readonly Item[], before: (item: Item) => boolean, start = 0): number {
  let low = start;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (before(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
