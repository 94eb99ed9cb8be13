import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** By how much the heap may grow between full collections. */
const GROWTH_PERCENT = { tight: 10, roomy: 60, alone: 30 };
/** A tenth of a small heap is filled twice a second. */
const LEAST_GROWTH_BYTES = 48 * 2 ** 20;
const REVIEW_EVERY_MS = 2000;

/** Next loads its own copies of this module, and only `globalThis` is shared with them. Unset until the heap is tight. */
const shared = globalThis as { grantlineRoomyWorks?: number };

function allowGrowth(percent: number): void {
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}

function reviewGrowth(): void {
  const least = Math.round((100 * LEAST_GROWTH_BYTES) / getHeapStatistics().used_heap_size);
  allowGrowth(Math.max(GROWTH_PERCENT[shared.grantlineRoomyWorks ? 'roomy' : 'tight'], least));
}

/**
 * For a process that has just loaded its state. V8 would let garbage grow to several times what is live, and nearly all
 * that is live here is the state. It sets its next limit at a collection, so one is run now.
 */
export function keepHeapTight(): void {
  shared.grantlineRoomyWorks ??= 0;
  reviewGrowth();
  setInterval(reviewGrowth, REVIEW_EVERY_MS).unref();
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}

/** For long work that fills the heap. Kept tight, it would be collected every half second, with a pause for each request. */
export async function withRoomyHeap<Result>(work: () => Promise<Result>): Promise<Result> {
  if (shared.grantlineRoomyWorks === undefined) return work();
  shared.grantlineRoomyWorks++;
  reviewGrowth();
  try {
    return await work();
  } finally {
    shared.grantlineRoomyWorks--;
    reviewGrowth();
  }
}

/** For a command whose one job may fill the heap, which V8 would let grow to over twice what is live. */
export function keepHeapModest(): void {
  allowGrowth(GROWTH_PERCENT.alone);
}

/** Before Prisma loads. Optimising its WebAssembly would take 45 MB for good, to save a fraction of a millisecond. */
export function leaveWasmUnoptimised(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}
