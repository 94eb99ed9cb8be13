import { getHeapStatistics } from 'node:v8';
import { fail } from '@/lib/evaluator/errors';
import { Pacer } from '@/lib/pacer';

const REPORT_EVERY_MS = 100;
/** Node collects garbage before it gets this near to its limit, and past the limit it ends the process. */
const MAX_HEAP_SHARE = 0.9;
/** The limit counts the space for new objects, which can keep nothing, so a small heap needs more than that share free. */
const MIN_FREE_BYTES = 160 * 2 ** 20;

export interface Progress {
  stage: 'reading' | 'planning' | 'comparing' | 'saving';
  /** How much of the stage is done, from 0 to 1. Null where that cannot be told. */
  fraction: number | null;
}

export interface MeterOptions {
  /** Stops the work at its next pause. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Paces an import, tells how far it has got, and stops it when it is cancelled or memory runs short. */
export class Meter extends Pacer {
  private stage: Progress['stage'] = 'reading';
  private done = 0;
  private total = 0;
  private reportedAt = 0;

  constructor(private readonly options: MeterOptions = {}) {
    super();
  }

  /** `total` is in the units of `advance`. */
  begin(stage: Progress['stage'], total = 0): void {
    Object.assign(this, { stage, total, done: 0 });
    this.report();
  }

  advance(amount: number): void {
    this.done += amount;
    if (performance.now() - this.reportedAt >= REPORT_EVERY_MS) this.report();
  }

  override async pause(): Promise<void> {
    await super.pause();
    this.options.signal?.throwIfAborted();
  }

  /** Works through the items with pauses. Together they advance the stage by `amount`. */
  async each<Item>(items: readonly Item[], work: (item: Item) => unknown, amount = 0): Promise<void> {
    let counted = 0;
    for (let index = 0; index < items.length; index++) {
      const result = work(items[index] as Item);
      if (result instanceof Promise) await result;
      if (index % 16 !== 0 || !this.isDue) continue;
      this.advance(((index - counted) / items.length) * amount);
      counted = index;
      await this.pause();
    }
    if (items.length > 0) this.advance((1 - counted / items.length) * amount);
  }

  private report(): void {
    const { stage, done, total, options } = this;
    options.signal?.throwIfAborted();
    requireFreeMemory();
    this.reportedAt = performance.now();
    options.onProgress?.({ stage, fraction: total > 0 ? Math.min(done / total, 1) : null });
  }
}

function requireFreeMemory(): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used < Math.min(MAX_HEAP_SHARE * limit, limit - MIN_FREE_BYTES)) return;
  fail(
    'UNAVAILABLE',
    `This import needs more than the ${Math.round(limit / 2 ** 20)} MB that Node may use, and nothing was saved. Import it in parts, or raise --max-old-space-size in NODE_OPTIONS.`,
  );
}
