import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * For a process that has just loaded its state. V8 would let garbage grow to several times what is live, and nearly all
 * that is live here is the state. It sets its next limit at a collection, so one is run now.
 */
export function keepHeapTight(): void {
  setFlagsFromString('--heap-growing-percent=10');
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}

/** Before Prisma loads. Optimising its WebAssembly would take 45 MB for good, to save a fraction of a millisecond. */
export function leaveWasmUnoptimised(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}
