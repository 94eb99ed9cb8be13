import { keyOf, nameOf, walk, type Seen } from './reading';

/**
 * Upstream is read by name, a page at a time, so an object that is renamed meanwhile can be missed, listed twice, or
 * given the grants of whatever took its name. This corrects a reading by listing its containers once more. It only
 * adds and moves, so that nothing is dropped unless both listings lack it.
 */
export class SecondListing {
  /** By upstream's id, where the second listing found it. */
  private readonly confirmed = new Map<string | undefined, Seen>();

  constructor(private readonly isMirrored: (seen: Seen) => boolean) {}

  readonly confirm = (seen: Seen): void => {
    if (seen.key) this.confirmed.set(keyOf(seen), seen);
  };

  /** Gives the children that both listings have, and those that it has put into the container, which are yet to be read. */
  merge(container: Seen, listed: readonly Seen[]): { unchanged: Seen[]; arrived: Seen[] } {
    const children = new Map(container.children?.map((child) => [nameOf(child), child]));
    const listedKeys = new Set(listed.map(keyOf));
    const [unchanged, arrived]: [Seen[], Seen[]] = [[], []];
    for (const child of listed) {
      const holder = children.get(nameOf(child));
      if (holder && keyOf(holder) === keyOf(child)) unchanged.push(holder);
      // A newcomer under the name of something that may only have been missed can wait for the next sync.
      else if (!holder || listedKeys.has(keyOf(holder)) || this.isMirrored(child)) arrived.push(child);
    }
    for (const child of unchanged) this.confirm(child);
    for (const child of arrived) children.set(nameOf(child), child);
    container.children = [...children.values()];
    return { unchanged, arrived };
  }

  /** Leaves each object only where it was found last. */
  async removeFormerNames(root: Seen): Promise<void> {
    const isFormer = (seen: Seen): boolean => {
      if (seen.key) return (this.confirmed.get(keyOf(seen)) ?? seen) !== seen;
      // A catalog without an id is known by its schemas.
      return Boolean(seen.children?.length && seen.children.every(isFormer));
    };
    await walk(root, (seen) => {
      seen.children &&= seen.children.filter((child) => !isFormer(child));
    });
  }
}
