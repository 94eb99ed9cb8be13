import { Block } from './block';

/** Words of one bit for each id modulo 256, which answer most noes without a search. */
const FILTER_WORDS = 8;
const HEADER = FILTER_WORDS + 1;

/** Many small sets of ids. A set is known by where it starts, and never changes. */
export class IdSets extends Block {
  add(sorted: readonly number[]): number {
    const set = this.grow(HEADER + sorted.length);
    const { words } = this;
    for (const id of sorted) (words[set + ((id >> 5) & (FILTER_WORDS - 1))] as number) |= 1 << id;
    words[set + FILTER_WORDS] = sorted.length;
    words.set(sorted, set + HEADER);
    return set;
  }

  has(set: number, id: number): boolean {
    const { words } = this;
    if (((words[set + ((id >> 5) & (FILTER_WORDS - 1))] as number) & (1 << id)) === 0) return false;
    // A binary search whose steps are sums and not branches, which the processor would guess wrong half the time.
    let low = set + HEADER;
    for (let count = this.sizeOf(set); count > 1; count -= count >> 1) {
      low += (count >> 1) & (((words[low + (count >> 1)] as number) - id - 1) >> 31);
    }
    return words[low] === id;
  }

  sizeOf(set: number): number {
    return this.words[set + FILTER_WORDS] as number;
  }

  /** Sorted. */
  list(set: number): number[] {
    const ids: number[] = [];
    for (let at = 0; at < this.sizeOf(set); at++) ids.push(this.words[set + HEADER + at] as number);
    return ids;
  }
}
