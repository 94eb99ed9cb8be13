import type { Draft } from '@/lib/commands/draft';
import { rowsBetween } from '@/lib/history/log-rows';
import type { Db } from '@/lib/store/db';
import type { Reading } from '../crawl/reading';
import type { AccessWriter } from './access';
import type { IdEdits, UpstreamIds } from './upstream-ids';

/** One try at turning a reading into changes. */
export interface Pass {
  draft: Draft;
  reading: Reading;
  ids: UpstreamIds;
  idEdits: IdEdits;
  access: AccessWriter;
  /** For each object that was dropped and is back, the id that it had. */
  returned: Map<number, number>;
  /** Objects and principals whose access the log has changed since the reading began. It may be older than that. */
  overtaken: ReadonlySet<number>;
  /** What the installation held before was never upstream's word. */
  isFirst: boolean;
}

/** The objects whose grants or owner, and the principals whose groups or standing, changed after a revision. */
export async function changedSince(db: Db, draft: Draft, after: number, own: readonly number[]): Promise<Set<number>> {
  const ids = new Set<number>();
  const ownRevisions = new Set(own);
  for await (const rows of rowsBetween(db, after + 1, draft.before.revision, { principalId: { not: null } })) {
    for (const row of rows)
      if (!ownRevisions.has(row.revisionId)) ids.add(row.securableId ?? (row.principalId as number));
  }
  return ids;
}
