const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;

/** Items under ids, grouped only at the end: growing a million groups item by item leaves more garbage than groups. */
export class Pile<Item> {
  private keys = new Uint32Array();
  private items: Item[] = [];
  private count = 0;

  constructor(private readonly capacity: number) {}

  add(key: number, item: Item): void {
    if (this.count === 0) [this.keys, this.items] = [new Uint32Array(this.capacity), new Array<Item>(this.capacity)];
    this.keys[this.count] = key;
    this.items[this.count++] = item;
  }

  /** Each group keeps the order in which its items came. One item comes bare, since its array would be garbage. */
  forEachGroup(visit: (key: number, items: Item | Item[]) => void): void {
    if (this.count === 0) return;
    const { keys, positions } = sortedByRadix(this.keys.subarray(0, this.count));
    for (let start = 0, end = 0; start < keys.length; start = end) {
      while (keys[end] === keys[start]) end++;
      if (end - start === 1) {
        visit(keys[start] as number, this.items[positions[start] as number] as Item);
        continue;
      }
      const group = new Array<Item>(end - start);
      for (let at = start; at < end; at++) group[at - start] = this.items[positions[at] as number] as Item;
      visit(keys[start] as number, group);
    }
  }
}

/** The keys in order, and where each was before. */
function sortedByRadix(keys: Uint32Array): { keys: Uint32Array; positions: Uint32Array } {
  let positions: Uint32Array = new Uint32Array(keys.length);
  for (let at = 0; at < keys.length; at++) positions[at] = at;
  let [nextKeys, nextPositions]: [Uint32Array, Uint32Array] = [keys.slice(), keys.slice()];
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = new Uint32Array(DIGITS + 1);
    for (let at = 0; at < keys.length; at++) (starts[(((keys[at] as number) >>> shift) % DIGITS) + 1] as number)++;
    for (let digit = 1; digit < DIGITS; digit++) (starts[digit] as number) += starts[digit - 1] as number;
    for (let at = 0; at < keys.length; at++) {
      const to = (starts[((keys[at] as number) >>> shift) % DIGITS] as number)++;
      nextKeys[to] = keys[at] as number;
      nextPositions[to] = positions[at] as number;
    }
    [keys, nextKeys, positions, nextPositions] = [nextKeys, keys, nextPositions, positions];
  }
  return { keys, positions };
}
