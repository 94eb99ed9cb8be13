import { fail } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { Pacer } from '@/lib/pacer';
import type { ChangeRow } from '@/lib/store/db';
import { changeOf } from '@/lib/store/log/change-row';
import { pagesOf } from '@/lib/store/pages';
import type { Store } from '@/lib/store/store';

const COLUMNS = ['revisionId', 'position', 'type', 'before', 'after'] as const;
type Row = Pick<ChangeRow, (typeof COLUMNS)[number]>;

/** How many changes the revisions after `from` up to `to` hold. */
export async function countChanges({ db }: Store, from: number, to: number): Promise<number> {
  const { _sum } = await db.revision.aggregate({ where: { id: { gt: from, lte: to } }, _sum: { changeCount: true } });
  return _sum.changeCount ?? 0;
}

/** What the revisions after `from` up to `to` did together to the facts in memory, as one change for each fact. */
export async function netChanges(store: Store, from: number, to: number): Promise<Change[]> {
  if (from >= to) return [];
  const expected = await countChanges(store, from, to);
  const byFact = new Map<number, Change>();
  const pacer = new Pacer();
  let read = 0;
  for await (const page of pagesOf<Row>(store.database, { table: 'Change', columns: COLUMNS, after: [from + 1, -1] })) {
    const rows = page.filter(({ revisionId }) => revisionId <= to);
    for (const row of rows) {
      if (row.type === 'detail') continue;
      const change = changeOf(row);
      const id = (change.after ?? change.before)?.id as number;
      const earlier = byFact.get(id);
      if (earlier && !earlier.before && !change.after) byFact.delete(id);
      else byFact.set(id, earlier ? ({ ...change, before: earlier.before } as Change) : change);
    }
    if ((read += rows.length) >= expected || rows.length < page.length) break;
    await pacer.pause();
  }
  if (read !== expected) fail('UNAVAILABLE', `The log lacks changes between revisions ${from + 1} and ${to}.`);
  return [...byFact.values()];
}
