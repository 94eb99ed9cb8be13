import { memo } from '../memo';

/**
 * Facts grouped by one of their fields. It forks as a `Layer` does, but fact by fact, since one group can hold a
 * million: every table of one owner, say.
 */
export class Index<Key, Fact extends { id: number }> {
  /** In a fork, `undefined` hides the base's fact. */
  private readonly own = new Map<Key, Map<number, Fact | undefined>>();
  /** In a fork, the size of each group that it has written to. */
  private readonly sizes = new Map<Key, number>();
  private readonly forks = new Set<Index<Key, Fact>>();

  constructor(private readonly base?: Index<Key, Fact>) {
    base?.forks.add(this);
  }

  release(): void {
    this.base?.forks.delete(this);
  }

  /** A copy, in no particular order. */
  at(key: Key): Fact[] {
    const own = this.own.get(key);
    if (!own) return this.base?.at(key) ?? [];
    const facts = this.base?.at(key).filter(({ id }) => !own.has(id)) ?? [];
    for (const fact of own.values()) if (fact) facts.push(fact);
    return facts;
  }

  count(key: Key): number {
    return this.base ? (this.sizes.get(key) ?? this.base.count(key)) : (this.own.get(key)?.size ?? 0);
  }

  entries(): [Key, Fact[]][] {
    return [...this.keys()].filter((key) => this.count(key) > 0).map((key) => [key, this.at(key)]);
  }

  /** A null key is not indexed. */
  update(key: Key | null, fact: Fact, present: boolean): void {
    if (key === null) return;
    for (const fork of this.forks) {
      if (!fork.own.get(key)?.has(fact.id)) fork.write(key, fact.id, this.find(key, fact.id));
    }
    this.write(key, fact.id, present ? fact : undefined);
  }

  private keys(): Set<Key> {
    return new Set([...(this.base?.keys() ?? []), ...this.own.keys()]);
  }

  private find(key: Key, id: number): Fact | undefined {
    const own = this.own.get(key);
    return own?.has(id) ? own.get(id) : this.base?.find(key, id);
  }

  private write(key: Key, id: number, fact: Fact | undefined): void {
    if (this.base) this.sizes.set(key, this.count(key) + (fact ? 1 : 0) - (this.find(key, id) ? 1 : 0));
    const own = memo(this.own, key, () => new Map<number, Fact | undefined>());
    if (fact || this.base) own.set(id, fact);
    else own.delete(id);
    if (own.size === 0) this.own.delete(key);
  }
}
