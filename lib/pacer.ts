import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 20;

/** Lets other requests in during long work. */
export class Pacer {
  private sliceStart = performance.now();

  async pause(): Promise<void> {
    if (performance.now() - this.sliceStart < SLICE_MS) return;
    await setImmediate();
    this.sliceStart = performance.now();
  }
}
