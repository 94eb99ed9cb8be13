export const REVIEW_DECISIONS = ['keep', 'revoke'] as const;
export type ReviewDecision = (typeof REVIEW_DECISIONS)[number];

/** `revoking` is decided and not yet applied, and `waiting` applied and not yet upstream. A grant that is `gone` ended by other means than this review. */
const ITEM_STATUSES = ['pending', 'kept', 'revoking', 'waiting', 'revoked', 'gone'] as const;
export type ItemStatus = (typeof ITEM_STATUSES)[number];

/** `mine` are the pending items that the caller may decide. */
export const ITEM_FILTERS = ['all', 'mine', ...ITEM_STATUSES] as const;
export type ItemFilter = (typeof ITEM_FILTERS)[number];

export const MAX_DECIDED_AT_ONCE = 1000;

export function reviewPath(id: string): string {
  return `/reviews/${encodeURIComponent(id)}`;
}
