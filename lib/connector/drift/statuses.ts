export const DRIFT_LISTS = ['open', 'accepted', 'reverted'] as const;
export type DriftList = (typeof DRIFT_LISTS)[number];

/** One that is `reverting` waits for upstream, and is listed as open meanwhile. */
export type DriftStatus = DriftList | 'reverting';
