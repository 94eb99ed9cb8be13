import { z } from 'zod';
import type { FindingType } from '@/lib/evaluator/findings/types';
import type { Reader } from '@/lib/gate/gate';
import { caveatsOf, findingsQuestion, type Findings } from './list';
import { recentRun } from './run';
import { statusOf } from './view';

export const findingCountsInput = z.strictObject({});

interface FindingCounts extends Pick<Findings, 'total' | 'limited' | 'caveats'> {
  /** Of the open ones. */
  counts: Record<FindingType, number>;
  /** When they were found, if they may have changed since. */
  foundAt: number | null;
}

/** For the home page, which must not set off a long run after every change. */
export async function findingCounts(reader: Reader): Promise<FindingCounts> {
  const { viewer, state, store } = reader;
  // What a limited viewer may know of an earlier revision's findings cannot be told from this one.
  if (!viewer.hasFullView) {
    const { total, counts, caveats } = await findingsQuestion.run(reader, findingsQuestion.input.parse({ limit: 1 }));
    return { total, counts, caveats, limited: true, foundAt: null };
  }
  const { now } = viewer.context;
  const run = await recentRun(store, state, now);
  const counts = { ...run.counts };
  for (const row of await store.db.findingDismissal.findMany()) {
    const finding = run.byKey.get(row.key);
    if (finding && statusOf(finding, row) === 'dismissed') counts[finding.type]--;
  }
  return {
    total: Object.values(counts).reduce((sum, count) => sum + count, 0),
    counts,
    caveats: caveatsOf(state),
    limited: false,
    foundAt: run.revision === state.revision && now < run.goodUntil ? null : run.at,
  };
}
