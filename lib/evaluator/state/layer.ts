/**
 * A map that can be forked in constant time. A fork and its base share their parts, and each copies a part before it
 * first writes to it, so neither ever sees the other's writes and reading costs the same in both.
 */
export abstract class Layer<Key, Value> {
  /** The values that this layer made since it was last forked, and so may change in place. */
  private owned: Set<Value> | null = null;

  abstract get(key: Key): Value | undefined;
  abstract set(key: Key, value: Value | undefined): void;
  abstract forEach(visit: (value: Value, key: Key) => void): void;
  protected abstract share(): Layer<Key, Value>;

  fork(): this {
    this.owned = null;
    return this.share() as this;
  }

  has(key: Key): boolean {
    return this.get(key) !== undefined;
  }

  /** The value at `key`, safe to change in place. `copy` makes one from what is there, if that may be shared. */
  edit<Edited extends Value>(key: Key, copy: (current: Edited | undefined) => Edited): Edited {
    const current = this.get(key) as Edited | undefined;
    if (current !== undefined && this.owned?.has(current)) return current;
    const value = copy(current);
    (this.owned ??= new Set()).add(value);
    this.set(key, value);
    return value;
  }

  entries(): [Key, Value][] {
    const entries: [Key, Value][] = [];
    this.forEach((value, key) => entries.push([key, value]));
    return entries;
  }

  values(): Value[] {
    const values: Value[] = [];
    this.forEach((value) => values.push(value));
    return values;
  }
}
