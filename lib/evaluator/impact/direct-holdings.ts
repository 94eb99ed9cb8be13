import type { Crowd, Members, Roster } from '../census';

/** With more people than this from one group, an object is quicker to work out by whole crowds. */
const MOST_FROM_A_GROUP = 5000;

const rooms = new WeakMap<Roster, DirectHoldings>();

/** What some people hold directly on one object. It is room that is used again for each of thousands of tables. */
export class DirectHoldings {
  /** The first `count` are those who hold anything. */
  readonly slots: Int32Array;
  count = 0;
  /** For each stretch of `slots` that hold the same, what they hold and then where it ends. */
  readonly runs: number[] = [];
  runCount = 0;
  /** By slot. */
  private readonly masks: Int32Array;
  private readonly sifted: Int32Array;

  private constructor(people: number) {
    this.slots = new Int32Array(people);
    this.masks = new Int32Array(people);
    this.sifted = new Int32Array(people);
  }

  /** The one room of a roster, since fresh memory is slow to touch. Whoever fills it must not pause while it matters. */
  static of(roster: Roster): DirectHoldings {
    if (!rooms.has(roster)) rooms.set(roster, new DirectHoldings(roster.people.length));
    return rooms.get(roster) as DirectHoldings;
  }

  clear(): void {
    const { slots, masks, count } = this;
    for (let at = 0; at < count; at++) masks[slots[at] as number] = 0;
    this.count = 0;
  }

  list(): number[] {
    const list: number[] = [];
    for (let at = 0; at < this.count; at++) list.push(this.slots[at] as number);
    return list;
  }

  /** `mask` is not 0. */
  add(slot: number, mask: number): void {
    if (this.masks[slot] === 0) this.slots[this.count++] = slot;
    (this.masks[slot] as number) |= mask;
  }

  /** Only those who are in `among`, which has room for everyone. False, with none added, if they are too many. */
  addMembers(members: Members, { words }: Crowd, mask: number): boolean {
    const { sifted } = this;
    const count = members instanceof Int32Array ? siftList(members, words, sifted) : siftCrowd(members, words, sifted);
    if (count > MOST_FROM_A_GROUP) return false;
    for (let at = 0; at < count; at++) this.add(sifted[at] as number, mask);
    return true;
  }

  /** Sets `runs`, once all is added. */
  findRuns(): void {
    const { slots, masks, runs, count } = this;
    let end = 0;
    for (let at = 0; at < count;) {
      const mask = masks[slots[at] as number] as number;
      do at++;
      while (at < count && masks[slots[at] as number] === mask);
      runs[end++] = mask;
      runs[end++] = at;
    }
    this.runCount = end >> 1;
  }
}

/** Every slot is written and only those that pass are counted, since the processor would often guess a branch wrong. */
function siftList(slots: Int32Array, among: Uint32Array, passed: Int32Array): number {
  let count = 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at] as number;
    passed[count] = slot;
    count += ((among[slot >>> 5] as number) >>> slot) & 1;
  }
  return count;
}

function siftCrowd({ words }: Crowd, among: Uint32Array, passed: Int32Array): number {
  let count = 0;
  for (let at = 0; at < words.length && count <= MOST_FROM_A_GROUP; at++) {
    for (let both = (words[at] as number) & (among[at] as number); both !== 0; both &= both - 1)
      passed[count++] = 32 * at + 31 - Math.clz32(both & -both);
  }
  return count;
}
