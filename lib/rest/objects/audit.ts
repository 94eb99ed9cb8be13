import type { Store } from '@/lib/store/store';

export interface Audit {
  created_at?: number;
  created_by?: string;
  updated_at?: number;
  updated_by?: string;
}

/** Within SQLite's limit on parameters, at two revisions for each object. */
const OBJECTS_PER_QUERY = 400;

/** The first and last change to each object itself, from the log. A grant on it is no such change. */
export async function auditsOf({ db }: Store, ids: readonly number[]): Promise<Map<number | null, Audit>> {
  const audits = new Map<number | null, Audit>();
  for (let start = 0; start < ids.length; start += OBJECTS_PER_QUERY) {
    const spans = await db.change.groupBy({
      by: ['securableId'],
      where: {
        securableId: { in: ids.slice(start, start + OBJECTS_PER_QUERY) },
        type: { in: ['securable', 'detail', 'link'] },
      },
      _min: { revisionId: true },
      _max: { revisionId: true },
    });
    const revisions = await db.revision.findMany({
      where: { id: { in: spans.flatMap(({ _min, _max }) => [_min.revisionId ?? 0, _max.revisionId ?? 0]) } },
      select: { id: true, at: true, actorName: true },
    });
    const byId = new Map(revisions.map((revision) => [revision.id, revision]));
    for (const { securableId, _min, _max } of spans) {
      const [first, last] = [_min, _max].map(({ revisionId }) => byId.get(revisionId ?? 0));
      audits.set(securableId, {
        created_at: first && Number(first.at),
        created_by: first?.actorName ?? undefined,
        updated_at: last && Number(last.at),
        updated_by: last?.actorName ?? undefined,
      });
    }
  }
  return audits;
}
