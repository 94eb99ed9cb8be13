/** Whole numbers by id. It is several times quicker than a `Map`, and a look-up fetches one line of memory. */
export class IdTable {
  /** Each id and then its number, with linear probing. No id is 0. */
  private cells: Int32Array;
  private shift: number;
  private size = 0;

  constructor(expected = 0) {
    this.shift = Math.clz32(expected + (expected >> 1) + 4);
    this.cells = new Int32Array(2 << (32 - this.shift));
  }

  /** 0 if none was set. */
  get(id: number): number {
    return this.cells[this.cellOf(id) + 1] as number;
  }

  addBits(id: number, bits: number): void {
    const cell = this.claim(id);
    (this.cells[cell + 1] as number) |= bits;
  }

  /** Gives what was there. */
  swap(id: number, value: number): number {
    const cell = this.claim(id);
    const was = this.cells[cell + 1] as number;
    this.cells[cell + 1] = value;
    return was;
  }

  private claim(id: number): number {
    if (3 * this.size > this.cells.length) this.grow();
    const cell = this.cellOf(id);
    if (this.cells[cell] === 0) this.size++;
    this.cells[cell] = id;
    return cell;
  }

  private grow(): void {
    const old = this.cells;
    [this.cells, this.shift, this.size] = [new Int32Array(2 * old.length), this.shift - 1, 0];
    for (let at = 0; at < old.length; at += 2) if (old[at] !== 0) this.swap(old[at] as number, old[at + 1] as number);
  }

  private cellOf(id: number): number {
    const { cells } = this;
    let cell = (Math.imul(id, 0x9e3779b1) >>> this.shift) << 1;
    while (cells[cell] !== id && cells[cell] !== 0) cell = (cell + 2) & (cells.length - 1);
    return cell;
  }
}
