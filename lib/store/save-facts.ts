import type { Change, FactType } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { Pacer } from '@/lib/pacer';
import type { BulkWriter } from './bulk';
import { FACT_TABLES } from './fact-tables';
import { hasWords, saveSearchWords } from './search/save';

type Sides = Record<'before' | 'after', { id: number }[]>;

/** With the words that they are found by. */
export async function saveFacts(writer: BulkWriter, changes: readonly Change[]): Promise<void> {
  const byType = new Map<FactType, Sides>();
  const worded: Record<keyof Sides, Change[]> = { before: [], after: [] };
  const pacer = new Pacer();
  let steps = 0;
  // Sorted out first, since the writer can pause only between rows, and not while a search for the next goes on.
  for (const change of changes) {
    const facts = memo(byType, change.type, () => ({ before: [], after: [] }));
    for (const side of ['before', 'after'] as const) {
      const fact = change[side];
      if (!fact) continue;
      facts[side].push(fact);
      if (hasWords(change)) worded[side].push(change);
    }
    if (++steps % 1024 === 0) await pacer.pause();
  }
  for (const [type, { before, after }] of byType) {
    const { name, columns } = FACT_TABLES[type];
    // An edit is a deletion and an insertion, so that two objects can trade names despite a unique index.
    await writer.delete(name, ['id'], before);
    await writer.insert(name, Object.keys(columns) as 'id'[], after);
  }
  await saveSearchWords(writer, worded);
}
