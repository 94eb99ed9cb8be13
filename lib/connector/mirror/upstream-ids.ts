import { Pacer } from '@/lib/pacer';
import { BulkWriter } from '@/lib/store/bulk';
import type { Db, Dialect } from '@/lib/store/db';
import { keyOf } from '../crawl/reading';

const ROWS_PER_QUERY = 2000;

/** Which of upstream's objects and principals each of the mirror's is. They are in memory only during a sync. */
export class UpstreamIds {
  private readonly keys = new Map<number, string>();
  private readonly ids = new Map<string, number>();

  static async load(db: Db): Promise<UpstreamIds> {
    const loaded = new UpstreamIds();
    const pacer = new Pacer();
    for (let after: number | undefined = 0; after !== undefined;) {
      const rows: { factId: number; key: string }[] = await db.upstreamId.findMany({
        where: { factId: { gt: after } },
        orderBy: { factId: 'asc' },
        take: ROWS_PER_QUERY,
      });
      for (const { factId, key } of rows) {
        loaded.keys.set(factId, key);
        loaded.ids.set(key, factId);
      }
      after = rows.at(-1)?.factId;
      await pacer.pause();
    }
    return loaded;
  }

  keyAt(factId: number): string | undefined {
    return this.keys.get(factId);
  }

  idOf(upstream: { kind: string; key?: string }): number | undefined {
    return this.ids.get(keyOf(upstream) ?? '');
  }
}

/** The ids to save with a sync's changes. Null forgets one. */
export type IdEdits = Map<number, string | null>;

export async function saveIds(tx: Db, dialect: Dialect, edits: IdEdits): Promise<void> {
  const writer = new BulkWriter(tx, dialect);
  function* rows(onlyKept: boolean): Generator<{ factId: number; key: string | null }> {
    for (const [factId, key] of edits) if (key !== null || !onlyKept) yield { factId, key };
  }
  await writer.delete('UpstreamId', ['factId'], rows(false));
  await writer.insert('UpstreamId', ['factId', 'key'], rows(true));
}
