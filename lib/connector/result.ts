import type { Dialect } from './client/collections';
import type { Counts } from './crawl/crawl';
import type { Problem } from './crawl/reading';

export interface Progress extends Counts {
  phase: 'reading' | 'saving' | 'checking';
  requests: number;
}

/** One answer on which the mirror and upstream's effective permissions differ. */
export interface Disagreement {
  securableId: number;
  principal: string;
  onlyHere: string[];
  onlyUpstream: string[];
}

/** How a sync ended. */
export interface SyncResult {
  /** `partial` when some call failed, and `refused` when a first sync would have removed what was here. */
  status: 'ok' | 'partial' | 'failed' | 'refused';
  startedAt: number;
  finishedAt: number;
  /** Why it failed or was refused. It names no object. */
  error?: string;
  dialect?: Dialect;
  objects: number;
  requests: number;
  /** How many facts changed, and in which revision. */
  changes: number;
  revision: number | null;
  drift: number;
  /** How many waiting changes it found done or lapsed. */
  settled: number;
  /** The first few. */
  problems: Problem[];
  /** How many answers were compared with upstream's. */
  checked: number;
  disagreements: Disagreement[];
}

export function resultOf(state: { result: string | null } | null): SyncResult | null {
  return JSON.parse(state?.result ?? 'null') as SyncResult | null;
}
