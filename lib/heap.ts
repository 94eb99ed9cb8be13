import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * For a process that has just loaded its state. V8 would let garbage grow to several times what is live, and nearly all
 * that is live here is the state. It sets its next limit at a collection, so one is run now.
 */
export function keepHeapTight(): void {
  setFlagsFromString('--heap-growing-percent=20');
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}
