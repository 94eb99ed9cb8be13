import { Mutex } from 'async-mutex';
import type { DetailReader } from '@/lib/commands/details';
import { Draft } from '@/lib/commands/draft';
import type { Author, Metastore, WriteOptions, Written } from '@/lib/commands/metastore';
import { fail, GrantlineError } from '@/lib/evaluator/errors';
import { refusalToSave } from '@/lib/evaluator/mirror';
import type { State } from '@/lib/evaluator/state/state';
import { inBatches } from './batches';
import { BulkWriter } from './bulk';
import { Database } from './database';
import type { DatabaseLocation, Db } from './db';
import { Follower, requireSameLog, type Advance } from './follower';
import { appendRevision, claimRevision, releaseRevision } from './log/append';
import { logLines } from './log/lines';
import { committedHead, readHead, type Head } from './log/read';
import { saveFacts } from './save-facts';
import { findByWords, type SearchHit, type SearchQuery } from './search/find';

export interface StoreOptions extends DatabaseLocation {
  /** Milliseconds since the epoch. */
  clock?: () => number;
}

export interface StoreWriteOptions<Result> extends WriteOptions {
  /**
   * Writes what is not a fact in the same transaction, even when the plan has no changes; not on a dry run. No other
   * write comes between the plan and this. It must use `tx` alone, and what it throws undoes everything.
   */
  alongside?: (tx: Db, saved: { revision: number; result: Result }) => Promise<unknown>;
  /** Whether `alongside` has nothing to write for this result, so that a plan without changes needs no transaction. */
  isIdle?: (result: Result) => boolean;
  /**
   * A mirror refuses a change to anything that upstream holds. Exempt are the connector, which records what it has read
   * there, and the recovery of an admin, who then only signs in here.
   */
  pastMirrorRule?: 'sync' | 'recovery';
}

interface Wish<Result> extends StoreWriteOptions<Result> {
  author: Author;
  plan: (draft: Draft) => Result | Promise<Result>;
}

interface Attempt<Result> extends Written<Result> {
  /** The new revision, if there is one. */
  saved?: Advance;
}

type Transact<Result> = (save: (tx: Db) => Promise<Attempt<Result> | null>) => Promise<Attempt<Result> | null>;

/** The metastore in a database, with the state in memory that follows its log. */
export class Store implements Metastore {
  /** For reads, which see only what is committed. */
  readonly db: Db;
  /** Writers of one process take turns, since all but one of them would only lose the race. */
  private readonly writing = new Mutex(
    new GrantlineError('UNAVAILABLE', 'The database is not available, and nothing was saved. Try again shortly.'),
  );

  private constructor(
    readonly database: Database,
    private readonly follower: Follower,
    readonly now: () => number,
  ) {
    this.db = database.db;
  }

  static async open({ clock = () => Date.now(), ...location }: StoreOptions): Promise<Store> {
    const database = await Database.open(location);
    try {
      return new Store(database, await Follower.load(database), clock);
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  /** As the state's. */
  get origin(): string {
    return this.follower.origin;
  }

  async close(): Promise<void> {
    await this.writing.waitForUnlock();
    await this.database.close();
  }

  readonly readDetails: DetailReader = (securableIds) =>
    inBatches(securableIds, (ids) => this.db.detail.findMany({ where: { securableId: { in: ids } } }));

  findByWords(query: SearchQuery): Promise<SearchHit[]> {
    return findByWords(this.database, query);
  }

  /** These revisions as JSON Lines, some lines at a time. */
  logLines(first: number, last: number): AsyncGenerator<string> {
    return logLines(this.database, first, last);
  }

  /** For writing what is not a fact. `work` must use `tx` alone. */
  transaction<Result>(work: (tx: Db) => Promise<Result>): Promise<Result> {
    return this.database.transaction(work);
  }

  async read<Result>(work: (state: State) => Result | Promise<Result>): Promise<Result> {
    await this.follower.catchUp();
    return work(this.follower.fork());
  }

  async write<Result>(
    author: Author,
    plan: (draft: Draft) => Result | Promise<Result>,
    options: StoreWriteOptions<Result> = {},
  ): Promise<Written<Result>> {
    const wish = { ...options, author, plan };
    // A second plan is made with other writers kept out, or a slow one would lose to quick ones for ever.
    const untilSettled = async (): Promise<Written<Result>> =>
      (await this.tryWrite(wish, 'racing')) ??
      (await this.tryWrite(wish, 'alone')) ??
      fail('UNAVAILABLE', 'The database changed under this write, and nothing was saved. Try again.');
    return options.dryRun ? untilSettled() : this.writing.runExclusive(untilSettled);
  }

  /** Null when another writer got in first, so that the plan may rest on what is no longer so. */
  private async tryWrite<Result>(wish: Wish<Result>, how: 'racing' | 'alone'): Promise<Written<Result> | null> {
    // A reader that sees the commit does not read back from the log what is in memory here.
    let resumeFollowing: (() => void) | undefined;
    const attemptIn = async (transact: Transact<Result>): Promise<Attempt<Result> | null> => {
      await this.follower.catchUp().catch((error: unknown) => {
        // Those in line would each wait out the same failure in turn.
        this.writing.cancel();
        throw error;
      });
      return this.planAndSave(this.follower.fork(), this.follower.head, wish, (save) =>
        transact(async (tx) => {
          const attempt = await save(tx);
          if (attempt) resumeFollowing = await this.follower.pause(attempt.saved);
          return attempt;
        }),
      );
    };
    try {
      const attempt = await (how === 'racing'
        ? attemptIn((work) => this.transaction(work))
        : this.database.transactionAlone((tx) => attemptIn((work) => work(tx))));
      if (!attempt) return null;
      const { saved, ...written } = attempt;
      if (saved) this.follower.advance(saved);
      return written;
    } finally {
      resumeFollowing?.();
    }
  }

  private async planAndSave<Result>(
    before: State,
    head: Head,
    { author, plan, dryRun, expectRevision, alongside, isIdle, pastMirrorRule, onRowsSaved }: Wish<Result>,
    transact: Transact<Result>,
  ): Promise<Attempt<Result> | null> {
    if (expectRevision !== undefined && expectRevision !== before.revision) {
      fail('CONFLICT', `Expected revision ${expectRevision}, but the metastore is at revision ${before.revision}.`);
    }
    const headMoved = async (): Promise<boolean> => (await committedHead(this.database)).hash !== head.hash;
    return Draft.open(before, { actor: author, now: this.now(), readDetails: this.readDetails }, async (draft) => {
      let result: Result;
      try {
        result = await plan(draft);
      } catch (error) {
        if (!dryRun && (await headMoved())) return null;
        throw error;
      }
      const [changes, state] = [draft.changes(), draft.state.fork()];
      const next = before.revision + 1;
      const revision = changes.length > 0 && !dryRun ? next : before.revision;
      const written = { result, changes, revision };
      if (dryRun) return written;
      const refusal = pastMirrorRule ? null : refusalToSave(before, changes);
      if (refusal) fail('NOT_APPLICABLE', refusal);
      if (changes.length === 0 && (!alongside || isIdle?.(result))) return (await headMoved()) ? null : written;

      return transact(async (tx) => {
        if (!(await claimRevision(tx, next))) return null;
        await requireSameLog(tx, head);
        if (changes.length > 0) {
          const writer = new BulkWriter(tx, this.database.dialect, onRowsSaved);
          await saveFacts(writer, changes);
          await appendRevision(tx, writer, { author, draft, changes });
        }
        await alongside?.(tx, { revision, result });
        // Being last, either query also fails a transaction whose error `alongside` swallowed.
        if (changes.length > 0) return { ...written, saved: { state, revision, hash: (await readHead(tx)).hash } };
        // The claim served only to keep other writers out.
        await releaseRevision(tx, next);
        return written;
      });
    });
  }
}
