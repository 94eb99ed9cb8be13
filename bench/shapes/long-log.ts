import { CHANGE_COLUMNS } from '@/lib/store/log/hash';
import type { Store } from '@/lib/store/store';

const REVISION_COLUMNS = ['id', 'at', 'actorId', 'actorName', 'door', 'lastId', 'changeCount', 'hash'];

/**
 * Repeats the newest `entries` of the log, which together must change nothing. Saving a million one by one would take
 * an hour, so the rows are copied with their hashes, and the log no longer verifies.
 */
export async function repeatNewest(store: Store, entries: number, repeats: number): Promise<void> {
  const head = await store.read((state) => state.revision);
  const copy = (table: string, [revision, ...others]: readonly string[]): string => {
    const columns = others.map((name) => `"${name}"`).join();
    return `WITH RECURSIVE turn(number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM turn WHERE number < ${repeats}),
      newest AS MATERIALIZED (SELECT * FROM "${table}" WHERE "${revision}" > ${head - entries})
      INSERT INTO "${table}" ("${revision}", ${columns})
      SELECT "${revision}" + number * ${entries}, ${columns} FROM turn CROSS JOIN newest`;
  };
  await store.transaction(async (tx) => {
    await tx.$executeRawUnsafe(copy('Revision', REVISION_COLUMNS));
    await tx.$executeRawUnsafe(copy('Change', CHANGE_COLUMNS));
    // A server that has grown such a log has its statistics.
    if (store.database.dialect === 'postgresql') await tx.$executeRawUnsafe('ANALYZE');
  });
}
