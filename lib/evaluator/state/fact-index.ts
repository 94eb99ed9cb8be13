import type { Layer } from './layer';
import { Pile } from './pile';
import { ChunkedList, updateSorted, type Order } from './sorted';

/** Most groups hold one fact or a few, and one can hold a million: every table of one owner, say. */
export type Group<Fact> = Fact | Fact[] | ChunkedList<Fact>;

/** A group up to this size is replaced on each write, since an array that has grown in place has room to spare. */
const FEW = 12;
const NOTHING: readonly never[] = [];

export interface Layout<Fact> {
  readonly order: Order<Fact>;
  /** A longer group is kept in chunks, which makes a write cheap and `view` a copy. */
  readonly longestArray: number;
}

const BY_ID: Layout<{ id: number }> = { order: (a, b) => a.id - b.id, longestArray: 2048 };

/** Facts grouped by one of their fields, and in each group ordered by id unless the layout says otherwise. */
export class Index<Key, Fact extends { id: number }> {
  private deferred: Pile<Fact> | undefined;

  constructor(
    private readonly groups: Layer<Key, Group<Fact>>,
    private readonly layout: Layout<Fact> = BY_ID,
  ) {}

  fork(): Index<Key, Fact> {
    return new Index(this.groups.fork(), this.layout);
  }

  /** A copy. */
  at(key: Key): Fact[] {
    return this.view(key).slice();
  }

  /** Valid until the next write. */
  view(key: Key): readonly Fact[] {
    return factsIn(this.groups.get(key));
  }

  count(key: Key): number {
    const group = this.groups.get(key);
    return group instanceof ChunkedList ? group.length : factsIn(group).length;
  }

  entries(): [Key, Fact[]][] {
    return this.groups.entries().map(([key, group]) => [key, factsIn(group).slice()]);
  }

  /** For an index by id. Until `settle` it takes only facts under new keys, and only piles them up. */
  defer(most: number): void {
    this.deferred = new Pile(most);
  }

  settle(): void {
    const { order, longestArray } = this.layout;
    this.deferred?.forEachGroup((key, facts) => {
      if (!Array.isArray(facts)) return this.groups.set(key as Key, facts);
      if (facts.some((fact, at) => at > 0 && order(facts[at - 1] as Fact, fact) > 0)) facts.sort(order);
      this.groups.set(key as Key, facts.length > longestArray ? ChunkedList.of(facts) : facts);
    });
    this.deferred = undefined;
  }

  /** A null key is not indexed. */
  update(key: Key | null, fact: Fact, present: boolean): void {
    if (key === null) return;
    if (this.deferred) return this.deferred.add(key as number, fact);
    const { groups } = this;
    const { order, longestArray } = this.layout;
    const group = groups.get(key);
    if (group === undefined) {
      if (present) groups.set(key, fact);
    } else if (group instanceof ChunkedList) {
      const list = groups.edit(key, () => group.copy());
      list.update(fact, present, order);
      if (list.length < FEW) groups.set(key, list.items());
    } else if (Array.isArray(group) && group.length > FEW) {
      const facts = groups.edit(key, () => group.slice());
      updateSorted(facts, fact, present, order);
      if (facts.length > longestArray) groups.set(key, ChunkedList.of(facts));
    } else {
      const facts = factsIn(group).slice();
      updateSorted(facts, fact, present, order);
      groups.set(key, facts.length > 1 ? facts.slice() : facts[0]);
    }
  }
}

function factsIn<Fact>(group: Group<Fact> | undefined): readonly Fact[] {
  if (group === undefined) return NOTHING;
  if (Array.isArray(group)) return group;
  return group instanceof ChunkedList ? group.items() : [group];
}
