import { setImmediate } from 'node:timers/promises';

/** A request takes several turns of the event loop, and waits for a slice in each. */
const SLICE_MS = 2;

/** Lets other requests in during long work. */
export class Pacer {
  private sliceStart = performance.now();

  /** For a tight loop to ask first, since awaiting costs more than a small step does. */
  get isDue(): boolean {
    return performance.now() - this.sliceStart >= SLICE_MS;
  }

  async pause(): Promise<void> {
    if (!this.isDue) return;
    await setImmediate();
    this.sliceStart = performance.now();
  }
}
