import { Layer } from './layer';

const LEAF_BITS = 5;
const BRANCH_BITS = 8;
const LEAF_SIZE = 1 << LEAF_BITS;
const BRANCH_SIZE = 1 << BRANCH_BITS;

/** Its slots, and after them the stamp of the layer that may write to it. */
type Node = unknown[];

const BLANK_LEAF: Node = Array.from({ length: LEAF_SIZE + 1 });
const BLANK_BRANCH: Node = Array.from({ length: BRANCH_SIZE + 1 });

/** By id, in a trie of arrays: ids come from one counter, so this is smaller and faster than hashing. */
export class IdLayer<Value> extends Layer<number, Value> {
  private stamp: object | null = null;

  constructor(private root: Node = []) {
    super();
  }

  get(id: number): Value | undefined {
    if (id >>> 0 !== id) return undefined;
    const branch = this.root[id >>> (LEAF_BITS + BRANCH_BITS)] as Node | undefined;
    const leaf = branch?.[(id >>> LEAF_BITS) & (BRANCH_SIZE - 1)] as Node | undefined;
    return leaf?.[id & (LEAF_SIZE - 1)] as Value | undefined;
  }

  set(id: number, value: Value | undefined): void {
    if (id >>> 0 !== id) throw new RangeError(`${id} cannot be an id.`);
    if (this.stamp === null) {
      this.stamp = {};
      this.root = this.root.slice();
    }
    const top = id >>> (LEAF_BITS + BRANCH_BITS);
    while (this.root.length <= top) this.root.push(undefined);
    const branch = this.writable(this.root, top, BLANK_BRANCH);
    this.writable(branch, (id >>> LEAF_BITS) & (BRANCH_SIZE - 1), BLANK_LEAF)[id & (LEAF_SIZE - 1)] = value;
  }

  /** In order of id. */
  forEach(visit: (value: Value, id: number) => void): void {
    for (const [top, branch] of (this.root as (Node | undefined)[]).entries()) {
      for (let middle = 0; branch && middle < BRANCH_SIZE; middle++) {
        const leaf = branch[middle] as (Value | undefined)[] | undefined;
        for (let slot = 0; leaf && slot < LEAF_SIZE; slot++) {
          const value = leaf[slot];
          if (value !== undefined) visit(value, (top * BRANCH_SIZE + middle) * LEAF_SIZE + slot);
        }
      }
    }
  }

  protected share(): IdLayer<Value> {
    this.stamp = null;
    return new IdLayer(this.root);
  }

  private writable(parent: Node, slot: number, blank: Node): Node {
    const node = (parent[slot] as Node | undefined) ?? blank;
    if (node[node.length - 1] === this.stamp) return node;
    const copy = node.slice();
    copy[copy.length - 1] = this.stamp;
    parent[slot] = copy;
    return copy;
  }
}
