import { joined } from '../lists';
import { partitionPoint } from '../order';

/** Zero only for two versions of one fact. */
export type Order<Item> = (a: Item, b: Item) => number;

/** Puts an item into a sorted list or takes it out, in place. */
export function updateSorted<Item>(items: Item[], item: Item, present: boolean, order: Order<Item>): void {
  const last = items.at(-1);
  if (last === undefined || order(last, item) < 0) {
    if (present) items.push(item);
    return;
  }
  const at = partitionPoint(items, (other) => order(other, item) < 0);
  const replaced = order(items[at] as Item, item) === 0 ? 1 : 0;
  if (present) items.splice(at, replaced, item);
  else items.splice(at, replaced);
}

const CHUNK_SIZE = 512;

/** A long sorted list whose copies share their chunks, so that a copy and a write to it cost little. */
export class ChunkedList<Item> {
  private readonly owned = new Set<Item[]>();

  private constructor(
    private readonly chunks: Item[][],
    public length: number,
  ) {}

  static of<Item>(sorted: readonly Item[]): ChunkedList<Item> {
    const chunks: Item[][] = [];
    for (let start = 0; start < sorted.length; start += CHUNK_SIZE)
      chunks.push(sorted.slice(start, start + CHUNK_SIZE));
    return new ChunkedList(chunks, sorted.length);
  }

  /** This one must not change afterwards. */
  copy(): ChunkedList<Item> {
    return new ChunkedList(this.chunks.slice(), this.length);
  }

  items(): Item[] {
    return joined(this.chunks);
  }

  update(item: Item, present: boolean, order: Order<Item>): void {
    const { chunks, owned } = this;
    const at = partitionPoint(chunks, (chunk) => order(chunk[0] as Item, item) <= 0, 1) - 1;
    let chunk = chunks[at] ?? [];
    if (!owned.has(chunk)) owned.add((chunk = chunks[at] = chunk.slice()));
    this.length -= chunk.length;
    updateSorted(chunk, item, present, order);
    this.length += chunk.length;
    if (chunk.length > 0 && chunk.length < 2 * CHUNK_SIZE) return;
    owned.delete(chunk);
    chunks.splice(at, 1, ...(chunk.length === 0 ? [] : [chunk.slice(0, CHUNK_SIZE), chunk.slice(CHUNK_SIZE)]));
  }
}
