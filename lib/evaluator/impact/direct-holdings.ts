import type { Crowd, Members, Roster } from '../census';

const rooms = new WeakMap<Roster, DirectHoldings>();

/** What some people hold directly on one object. It is room that is used again for each of thousands of tables. */
export class DirectHoldings {
  /** The first `count` are those who hold anything. */
  readonly slots: Int32Array;
  /** By slot. */
  readonly masks: Int32Array;
  count = 0;

  private constructor(people: number) {
    this.slots = new Int32Array(people);
    this.masks = new Int32Array(people);
  }

  /** The one room of a roster, since fresh memory is slow to touch. Whoever fills it must not pause while it matters. */
  static of(roster: Roster): DirectHoldings {
    if (!rooms.has(roster)) rooms.set(roster, new DirectHoldings(roster.people.length));
    return rooms.get(roster) as DirectHoldings;
  }

  clear(): void {
    while (this.count > 0) this.masks[this.slots[--this.count] as number] = 0;
  }

  /** `mask` is not 0. */
  add(slot: number, mask: number): void {
    if (this.masks[slot] === 0) this.slots[this.count++] = slot;
    (this.masks[slot] as number) |= mask;
  }

  /** Only those who are in `among`, which has room for everyone. Its words are read in place, for speed. */
  addMembers(members: Members, among: Crowd, mask: number): void {
    const { words } = among;
    if (members instanceof Int32Array) {
      for (let at = 0; at < members.length; at++) {
        const slot = members[at] as number;
        if ((words[slot >>> 5] as number) & (1 << slot)) this.add(slot, mask);
      }
      return;
    }
    const others = members.words;
    const length = Math.min(words.length, others.length);
    for (let at = 0; at < length; at++) {
      for (let both = (words[at] as number) & (others[at] as number); both !== 0; both &= both - 1)
        this.add(32 * at + 31 - Math.clz32(both & -both), mask);
    }
  }
}
