import type { Change, FactType } from '@/lib/evaluator/facts';
import type { BulkWriter } from './bulk';
import { FACT_TABLES, FACT_TYPES } from './fact-tables';

export async function saveFacts(writer: BulkWriter, changes: readonly Change[]): Promise<void> {
  for (const type of FACT_TYPES) {
    const { name, columns } = FACT_TABLES[type];
    // An edit is a deletion and an insertion, so that two objects can trade names despite a unique index.
    await writer.delete(name, ['id'], factsOf(changes, type, 'before'));
    await writer.insert(name, Object.keys(columns) as 'id'[], factsOf(changes, type, 'after'));
  }
}

function* factsOf(changes: readonly Change[], type: FactType, side: 'before' | 'after'): Generator<{ id: number }> {
  for (const change of changes) {
    const fact = change[side];
    if (fact && change.type === type) yield fact;
  }
}
