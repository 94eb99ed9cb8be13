/** Whole numbers by id, for one pass over thousands of them, where a `Map` would take five times as long. */
export class IdTable {
  /** Each id and then its number, with linear probing. No id is 0. */
  private readonly cells: Int32Array;
  private readonly shift: number;

  /** It never grows, so `most` must count every id that will be set. */
  constructor(most: number) {
    this.shift = Math.clz32(most + (most >> 1) + 1);
    this.cells = new Int32Array(2 << (32 - this.shift));
  }

  /** 0 if none was set. */
  get(id: number): number {
    return this.cells[this.cellOf(id) + 1] as number;
  }

  addBits(id: number, bits: number): void {
    const cell = this.cellOf(id);
    this.cells[cell] = id;
    (this.cells[cell + 1] as number) |= bits;
  }

  /** Gives what was there. */
  swap(id: number, value: number): number {
    const cell = this.cellOf(id);
    const was = this.cells[cell + 1] as number;
    this.cells[cell] = id;
    this.cells[cell + 1] = value;
    return was;
  }

  private cellOf(id: number): number {
    const { cells } = this;
    let cell = (Math.imul(id, 0x9e3779b1) >>> this.shift) << 1;
    while (cells[cell] !== id && cells[cell] !== 0) cell = (cell + 2) & (cells.length - 1);
    return cell;
  }
}
