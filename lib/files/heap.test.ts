import { getHeapStatistics } from 'node:v8';
import { expect, test, vi } from 'vitest';
import { grants, installation } from './testing';

vi.mock('node:v8', { spy: true });

test('an import stops, and saves nothing, when the heap runs short at any stage', async () => {
  const { load, store } = await installation();
  const files = [grants('g,SELECT,TABLE,c.s.t')];
  const plenty = getHeapStatistics();
  // Node ended the process at 385 MB of the smaller heap.
  for (const [last, usedMb, limitMb] of [
    ['reading', 3900, 4144],
    ['planning', 350, 448],
  ] as const) {
    const short = { ...plenty, used_heap_size: usedMb * 2 ** 20, heap_size_limit: limitMb * 2 ** 20 };
    const onProgress = ({ stage }) => stage === last && vi.mocked(getHeapStatistics).mockReturnValue(short);
    await expect(load(files, { onProgress })).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('--max-old-space-size'),
    });
    vi.mocked(getHeapStatistics).mockReturnValue(plenty);
  }
  expect(await store.db.revision.count()).toBe(1);
  expect((await load(files)).changeCount).toBeGreaterThan(0);
});
