import { z } from 'zod';
import { enforce, refusalToAdminister } from '@/lib/evaluator/authority';
import type { Caveat } from '@/lib/evaluator/caveats';
import { fail } from '@/lib/evaluator/errors';
import { caveatsOfMirror, caveatsOfWholeMirror, gapInWords } from '@/lib/evaluator/gaps';
import { inWords, refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, refusing, type Caller, type Reader } from '@/lib/gate/gate';
import type { Problem } from './crawl/reading';
import { shownDisagreements, type ShownDisagreement } from './drift/list';
import { editSyncState, isRunning, syncStateOf } from './lease';
import { resultOf, type Progress, type SyncResult } from './result';
import { everyMinutesOf, nextSyncAt } from './schedule';
import type { UpstreamSettings } from './settings';

const MAX_GAPS_SHOWN = 50;

export interface ShownResult extends Omit<SyncResult, 'problems' | 'disagreements'> {
  problems: string[];
  disagreements: ShownDisagreement[];
  /** Those on objects that the caller cannot see included. */
  disagreementCount: number;
}

export interface SyncStatus {
  /** What this server is set to connect to. Never the credential itself. */
  settings: { url: string; credential: 'token' | 'oauth' | 'none'; write: boolean } | null;
  /** What the facts mirror; null before the first sync. */
  mirror: { url: string; metastoreId: string } | null;
  everyMinutes: number;
  nextAt: number | null;
  /** When the last sync that succeeded began. */
  syncedAt: number | null;
  isRequested: boolean;
  progress: Progress | null;
  last: ShownResult | null;
  caveats: Caveat[];
  /** The first of the gaps on objects that the caller sees. */
  gaps: { object: ObjectRef; message: string }[];
}

/** A call's path names its object, and an account admin need not see any. */
export function shownResult(viewer: Viewer, { problems, disagreements, ...result }: SyncResult): ShownResult {
  const mayQuote = ({ object }: Problem): boolean => {
    const found = object && viewer.tryFind(object);
    return !object || viewer.hasFullView || (found ? viewer.readsMetadata(found) : false);
  };
  const hidden = 'A call about an object that you cannot see failed. The command line names it.';
  return {
    ...result,
    problems: [...new Set(problems.map((problem) => (mayQuote(problem) ? problem.message : hidden)))],
    disagreements: shownDisagreements(viewer, disagreements),
    disagreementCount: disagreements.length,
  };
}

function shownGaps(viewer: Viewer): SyncStatus['gaps'] {
  const { state } = viewer;
  const shown: SyncStatus['gaps'] = [];
  for (const [id, gaps] of state.gapsAt.entries()) {
    if (!viewer.sees(state.securable(id))) continue;
    const object = refOf(state, state.securable(id));
    for (const gap of gaps)
      if (gap.part !== 'WITHIN') shown.push({ object, message: gapInWords(gap, inWords(object)) });
    if (shown.length >= MAX_GAPS_SHOWN) break;
  }
  return shown;
}

export function syncStatus(caller: Caller, settings: UpstreamSettings | undefined): Promise<SyncStatus> {
  return read(caller, async ({ viewer, state, store }) => {
    enforce(refusalToAdminister(viewer));
    const stored = await syncStateOf(store.db);
    const last = resultOf(stored);
    const { credential } = settings ?? {};
    const starting: Progress = { phase: 'reading', found: 0, read: 0, requests: 0 };
    const progress = isRunning(stored, store.now())
      ? ((JSON.parse(stored?.progress ?? 'null') as Progress | null) ?? starting)
      : null;
    return {
      settings: settings
        ? {
            url: settings.url,
            credential: !credential ? 'none' : 'token' in credential ? 'token' : 'oauth',
            write: settings.write,
          }
        : null,
      mirror: state.upstream && { url: state.upstream.url, metastoreId: state.upstream.key },
      everyMinutes: everyMinutesOf(stored),
      nextAt: settings && !progress ? nextSyncAt(stored, store.now()) : null,
      syncedAt: stored?.syncedAt ? Number(stored.syncedAt) : null,
      isRequested: Boolean(stored?.requested),
      progress,
      last: last && shownResult(viewer, last),
      caveats: caveatsOfMirror(state),
      // The page asks every second during a sync, and they are about to change.
      gaps: progress ? [] : shownGaps(viewer),
    };
  });
}

export const requestSyncInput = z.strictObject({
  /** Lets a first sync remove what the installation holds and upstream lacks. */
  replace: z.boolean().optional(),
});

/** The next server to look takes it up, within a second or two. */
export async function requestSync(
  caller: Caller,
  settings: UpstreamSettings | undefined,
  { replace }: z.output<typeof requestSyncInput>,
): Promise<SyncStatus> {
  await read(caller, ({ viewer }) => enforce(refusalToAdminister(viewer))).catch(refusing(caller));
  if (!settings) fail('INVALID', 'GRANTLINE_UPSTREAM_URL is not set on this server, so there is nothing to sync with.');
  await editSyncState(caller.store, { requested: replace ? 'replace' : 'sync' });
  return syncStatus(caller, settings);
}

export const scheduleInput = z.strictObject({
  /** 0 turns the schedule off. */
  everyMinutes: z.int().min(0).max(720),
});

export async function setSchedule(caller: Caller, input: z.output<typeof scheduleInput>): Promise<typeof input> {
  await read(caller, ({ viewer }) => enforce(refusalToAdminister(viewer))).catch(refusing(caller));
  await editSyncState(caller.store, input);
  return input;
}

/** What everyone is told on every page of a mirror. */
export function mirrorNotices({ viewer, state }: Reader): { caveats: Caveat[]; isLocalOnly: boolean } {
  return { caveats: caveatsOfWholeMirror(state), isLocalOnly: viewer.principal.localOnly };
}
