import { fail } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { IdLayer } from '@/lib/evaluator/state/id-layer';
import { Pacer } from '@/lib/pacer';
import type { ChangeRow } from '@/lib/store/db';
import { changeOf } from '@/lib/store/log/change-row';
import { pagesOf } from '@/lib/store/pages';
import type { Store } from '@/lib/store/store';

const COLUMNS = ['revisionId', 'position', 'type', 'before', 'after'] as const;
type Row = Pick<ChangeRow, (typeof COLUMNS)[number]>;

type Net = { -readonly [Field in keyof Change]: Change[Field] };

function idOf({ before, after }: Net): number {
  return (after ?? before)?.id as number;
}

/** How many changes the revisions after `from` up to `to` hold. */
export async function countChanges({ db }: Store, from: number, to: number): Promise<number> {
  const { _sum } = await db.revision.aggregate({ where: { id: { gt: from, lte: to } }, _sum: { changeCount: true } });
  return _sum.changeCount ?? 0;
}

/** What the revisions after `from` up to `to` did together to the facts in memory, as one change for each fact. */
export async function netChanges(store: Store, from: number, to: number): Promise<Change[]> {
  if (from >= to) return [];
  const expected = await countChanges(store, from, to);
  const changes: Net[] = [];
  // By the fact's id. A `Map` would hold the thread each time that it grew.
  const places = new IdLayer<number>();
  const pacer = new Pacer();
  let read = 0;
  for await (const page of pagesOf<Row>(store.database, { table: 'Change', columns: COLUMNS, after: [from + 1, -1] })) {
    const rows = page.filter(({ revisionId }) => revisionId <= to);
    for (const row of rows) {
      if (row.type === 'detail') continue;
      const change: Net = changeOf(row);
      const id = idOf(change);
      const place = places.get(id);
      const earlier = place === undefined ? undefined : changes[place];
      if (!earlier) places.set(id, changes.push(change) - 1);
      else if (earlier.before || change.after) earlier.after = change.after;
      else {
        const last = changes.pop() as Net;
        if (last !== earlier) places.set(idOf((changes[place as number] = last)), place);
        places.set(id, undefined);
      }
    }
    if ((read += rows.length) >= expected || rows.length < page.length) break;
    await pacer.pause();
  }
  if (read !== expected) fail('UNAVAILABLE', `The log lacks changes between revisions ${from + 1} and ${to}.`);
  return changes as Change[];
}
