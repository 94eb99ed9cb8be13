import { getHeapStatistics } from 'node:v8';
import { expect, test, vi } from 'vitest';
import { grants, installation } from './testing';

vi.mock('node:v8', { spy: true });

test('an import stops, and saves nothing, when the heap runs short at any stage', async () => {
  const { load, store } = await installation();
  const files = [grants('g,SELECT,TABLE,c.s.t')];
  const plenty = getHeapStatistics();
  for (const last of ['reading', 'planning']) {
    const onProgress = ({ stage }) => {
      if (stage === last)
        vi.mocked(getHeapStatistics).mockReturnValue({ ...plenty, used_heap_size: plenty.heap_size_limit * 0.95 });
    };
    await expect(load(files, { onProgress })).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('--max-old-space-size'),
    });
    vi.mocked(getHeapStatistics).mockReturnValue(plenty);
  }
  expect(await store.db.revision.count()).toBe(1);
  expect((await load(files)).changeCount).toBeGreaterThan(0);
});
