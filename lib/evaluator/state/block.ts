/** Small whole numbers side by side, so that those that are read together are fetched from memory together. */
export class Block {
  /** Replaced as the block grows. So few at first that they need no buffer of their own. */
  words = new Int32Array(16);
  private end = 0;

  /** Adds this many zeros, and says where they start. */
  grow(count: number): number {
    const start = this.end;
    this.end += count;
    if (this.end > this.words.length) {
      const longer = new Int32Array(Math.ceil(1.5 * this.end) + 256);
      longer.set(this.words);
      this.words = longer;
    }
    return start;
  }
}
