import type { Draft } from '@/lib/commands/draft';
import { fail, isGrantlineError } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { lookUp } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import { log } from '@/lib/log';
import type { Store } from '@/lib/store/store';
import { UpstreamClient } from './client/client';
import type { UpstreamPrincipal } from './client/scim';
import { Calls } from './crawl/calls';
import { crawl, type Known } from './crawl/crawl';
import { driftIn, reasonFor, saveDrift } from './drift/record';
import { lastReadOf, Lease, syncStateOf, type SyncState } from './lease';
import { applyReading } from './mirror/apply';
import { keepChangedDetails } from './mirror/details';
import { doubtsIn } from './mirror/doubts';
import { lossesIn } from './mirror/first-sync';
import { markWhollyStale } from './mirror/gaps';
import { matchObjects, matchPrincipals } from './mirror/match';
import { observe, type Renames } from './mirror/observe';
import { changedSince } from './mirror/pass';
import { undoLateRenames } from './mirror/renames';
import { saveIds, UpstreamIds } from './mirror/upstream-ids';
import { settle } from './push/settle';
import type { Progress, SyncResult } from './result';
import { checkSample } from './sample';
import type { UpstreamSettings } from './settings';

const HEARTBEAT_MS = 1000;

export interface SyncOptions {
  /** Lets a first sync remove what the installation holds and upstream lacks. */
  replace?: boolean;
  /** Told, before a first sync is refused, what it would have removed. */
  onLosses?: (draft: Draft, losses: Change[]) => Promise<void>;
  onProgress?: (progress: Progress) => void;
  /** The state that the caller found a sync to be due by. None begins if another has since. */
  due?: SyncState | null;
  signal?: AbortSignal;
}

/** Mirrors upstream in one revision, all or nothing. Null when another sync is under way. */
export async function sync(
  store: Store,
  settings: UpstreamSettings,
  options: SyncOptions = {},
): Promise<SyncResult | null> {
  const found = options.due === undefined ? await syncStateOf(store.db) : options.due;
  const lease = await Lease.take(store, found);
  if (!lease) return null;
  const run = new Run(store, settings, lease, options);
  const heartbeat = setInterval(() => void run.beat(), HEARTBEAT_MS);
  try {
    if (found?.lease) await markWhollyStale(store, await lastReadOf(store), 'A sync broke off');
    await run.mirror();
  } catch (error) {
    if (options.signal?.aborted) {
      await lease.release(null);
      return null;
    }
    if (!isGrantlineError(error)) log.error({ err: error }, 'A sync failed');
    run.result.error = isGrantlineError(error)
      ? error.message
      : "The sync hit an error of Grantline's own, which is in its log.";
  } finally {
    clearInterval(heartbeat);
    run.stop();
  }
  const result = { ...run.result, requests: run.progress().requests, finishedAt: store.now() };
  if ((await lease.release(result)) && result.status === 'failed') {
    await markWhollyStale(store, await lastReadOf(store), 'A sync failed');
  }
  return result;
}

function knownBy(store: Store, state: State, ids: UpstreamIds): Known {
  const principals = state.principals.values();
  return {
    principalKeys: (kind) =>
      principals.flatMap((each) => (each.kind === kind && ids.keyAt(each.id)?.slice(kind.length + 1)) || []),
    childrenOf: (ref) => store.read((present) => present.childrenOf(lookUp(present, ref)?.id ?? -1)),
    has: (seen) => ids.idOf(seen) !== undefined,
    doubtsIn: (metastore) => store.read((present) => doubtsIn(present, metastore, ids)),
  };
}

/** An old name may by now be someone else's, or nobody's. */
function renamesAmong(state: State, matched: ReadonlyMap<number, UpstreamPrincipal>): Renames {
  const renamed = [...matched].filter(([id, { name }]) => state.principal(id).name !== name);
  return new Map([
    ...renamed.map(([id]) => [state.principal(id).name, undefined] as const),
    ...renamed.map(([id, { name }]) => [name, id] as const),
  ]);
}

function lossesInWords(losses: readonly Change[]): string {
  const words = { securable: 'objects', grant: 'grants', membership: 'memberships', detail: 'request policies' };
  return Object.entries(words)
    .map(([type, word]) => [word, losses.filter((loss) => loss.type === type).length] as const)
    .flatMap(([word, count]) => (count > 0 ? `${word}: ${count}` : []))
    .join(', ');
}

class Run {
  readonly result: SyncResult;
  private readonly counts = { found: 0, read: 0 };
  private phase: Progress['phase'] = 'reading';
  private client?: UpstreamClient;
  private isBeating = false;
  /** Ends the calls that are still under way when one has ended the sync. */
  private readonly stopping = new AbortController();
  readonly stop = (): void => {
    this.options.signal?.removeEventListener('abort', this.stop);
    this.stopping.abort();
  };

  constructor(
    private readonly store: Store,
    private readonly settings: UpstreamSettings,
    private readonly lease: Lease,
    private readonly options: SyncOptions,
  ) {
    const { startedAt } = lease;
    const nothing = { objects: 0, requests: 0, changes: 0, revision: null, drift: 0, settled: 0, checked: 0 };
    this.result = { status: 'failed', startedAt, finishedAt: startedAt, ...nothing, problems: [], disagreements: [] };
    options.signal?.addEventListener('abort', this.stop);
    if (options.signal?.aborted) this.stop();
  }

  progress(): Progress {
    return { phase: this.phase, ...this.counts, requests: this.client?.requests ?? 0 };
  }

  async beat(): Promise<void> {
    this.options.onProgress?.(this.progress());
    if (this.isBeating) return;
    this.isBeating = true;
    // One that is missed, as while the database is away, is made up for by the next. Saving checks the lease itself.
    await this.store.transaction((tx) => this.lease.renew(tx, this.progress())).catch(() => {});
    this.isBeating = false;
  }

  async mirror(): Promise<void> {
    const { store, settings, result, lease } = this;
    const { startedAt } = lease;
    const ids = await UpstreamIds.load(store.db);
    const lastRead = await lastReadOf(store);
    const setUp = await store.db.revision.findUnique({ where: { id: 1 }, select: { lastId: true } });
    const setUpLastId = setUp?.lastId ?? fail('INVALID', 'This installation is not set up yet.');
    const { revision, upstream, known } = await store.read((state) => ({
      revision: state.revision,
      upstream: state.upstream,
      known: knownBy(store, state, ids),
    }));

    const client = await UpstreamClient.connect(settings, { expectedKey: upstream?.key, signal: this.stopping.signal });
    const calls = new Calls((this.client = client));
    Object.assign(result, { dialect: client.metastore.dialect, problems: calls.problems });
    const reading = await crawl(calls, known, this.counts);
    if (upstream) await store.read((state) => undoLateRenames(state, calls, reading, ids));
    const until = store.now();
    result.objects = this.counts.read;

    this.phase = 'saving';
    const { matched, renames } = await store.read(async (state) => ({
      matched: await matchObjects(state, reading.metastore, ids),
      renames: renamesAmong(state, matchPrincipals(state, reading.directory, ids)),
    }));
    const settled = await settle(store, {
      revision,
      at: startedAt,
      writing: settings.write,
      ...observe(matched, renames),
    });
    result.settled = settled.closed;
    await keepChangedDetails(store.readDetails, matched);

    const written = await store.write(
      { principalId: null, door: 'sync', reason: upstream ? reasonFor(lastRead, until) : 'The first sync' },
      async (draft) => {
        const overtaken = await changedSince(store.db, draft, revision, settled.revisions);
        // An edit made here before the first sync is no word of upstream's, however late it came.
        if (!upstream) overtaken.clear();
        const idEdits = await applyReading(draft, {
          db: store.db,
          client,
          reading,
          ids,
          overtaken,
          lastRead,
          setUpLastId,
        });
        if (!upstream) await this.refuseLosses(draft, setUpLastId);
        return { idEdits, drift: upstream ? await driftIn(draft, lastRead) : [] };
      },
      {
        pastMirrorRule: 'sync',
        alongside: async (tx, { revision: saved, result: { idEdits, drift } }) => {
          await saveIds(tx, store.database.dialect, idEdits);
          await saveDrift(tx, store.database.dialect, drift, { revision: saved, until });
          await lease.renew(tx, this.progress(), { syncedAt: startedAt });
        },
      },
    );
    const changes = written.changes.length;
    Object.assign(result, {
      changes,
      revision: changes > 0 ? written.revision : null,
      drift: written.result.drift.length,
    });

    // The mirror is saved, whatever becomes of the check.
    result.status = 'partial';
    this.phase = 'checking';
    Object.assign(result, await checkSample(store, calls, reading.metastore));
    if (calls.failed === 0) result.status = 'ok';
  }

  private async refuseLosses(draft: Draft, setUpLastId: number): Promise<void> {
    const losses = this.options.replace ? [] : lossesIn(draft.changes(), setUpLastId);
    if (losses.length === 0) return;
    await this.options.onLosses?.(draft, losses);
    this.result.status = 'refused';
    const lost = lossesInWords(losses);
    fail(
      'CONFLICT',
      `This installation holds what upstream does not (${lost}), and a first sync removes it. Nothing was saved.`,
    );
  }
}
