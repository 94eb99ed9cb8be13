/**
 * A map that can be forked in constant time. A fork keeps the contents that it started with, whatever happens to its
 * base, until it is released; and the base never sees what is written to the fork.
 */
export class Layer<Key, Value> {
  /** In a fork, `undefined` hides the base's entry. */
  private readonly own = new Map<Key, Value | undefined>();
  private readonly forks = new Set<Layer<Key, Value>>();

  /** `copy` is for values that `edit` hands out to be changed in place. */
  constructor(
    private readonly base?: Layer<Key, Value>,
    private readonly copy: (value: Value) => Value = (value) => value,
  ) {
    base?.forks.add(this);
  }

  release(): void {
    this.base?.forks.delete(this);
  }

  get(key: Key): Value | undefined {
    const { own, base } = this;
    return base === undefined || (own.size > 0 && own.has(key)) ? own.get(key) : base.get(key);
  }

  set(key: Key, value: Value | undefined): void {
    this.preserveForForks(key);
    if (value === undefined && !this.base) this.own.delete(key);
    else this.own.set(key, value);
  }

  /** The value at `key`, safe to change in place. */
  edit(key: Key, create: () => Value): Value {
    const wasShared = this.preserveForForks(key);
    const own = this.own.get(key);
    if (own !== undefined && !wasShared) return own;
    const current = this.get(key);
    const value = current === undefined ? create() : this.copy(current);
    this.own.set(key, value);
    return value;
  }

  entries(): [Key, Value][] {
    const entries = this.base?.entries().filter(([key]) => !this.own.has(key)) ?? [];
    for (const [key, value] of this.own) if (value !== undefined) entries.push([key, value]);
    return entries;
  }

  values(): Value[] {
    return this.entries().map(([, value]) => value);
  }

  private preserveForForks(key: Key): boolean {
    let wasShared = false;
    for (const fork of this.forks) {
      if (fork.own.has(key)) continue;
      const value = this.get(key);
      fork.own.set(key, value === undefined ? undefined : this.copy(value));
      wasShared = true;
    }
    return wasShared;
  }
}
