/** Within the number of arguments that a call takes. */
const LISTS_PER_CALL = 10_000;

/** `lists.flat()`, which is some fifty times slower. */
export function joined<Item>(lists: readonly (readonly Item[])[]): Item[] {
  let items: Item[] = [];
  for (let start = 0; start < lists.length; start += LISTS_PER_CALL) {
    items = items.concat(...lists.slice(start, start + LISTS_PER_CALL));
  }
  return items;
}
