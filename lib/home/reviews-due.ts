import type { Reader } from '@/lib/gate/gate';
import { seesReview } from '@/lib/reviews/review';
import { readSummary, type Review } from '@/lib/reviews/summary';

const SHOWN = 5;

/** The open reviews that wait for the caller, soonest first. Whoever sees everything gets them all. */
export async function reviewsDue(reader: Reader): Promise<{ items: Review[]; hasMore: boolean }> {
  const { viewer } = reader;
  const { db } = reader.store;
  const items: Review[] = [];
  for (const row of await db.review.findMany({
    where: { closedAt: null },
    orderBy: [{ dueAt: 'asc' }, { id: 'asc' }],
  })) {
    if (!(await seesReview(viewer, db, row))) continue;
    const review = await readSummary(reader, row);
    if (!viewer.hasFullView && review.counts.mine + review.applicable === 0) continue;
    if (items.length === SHOWN) return { items, hasMore: true };
    items.push(review);
  }
  return { items, hasMore: false };
}
