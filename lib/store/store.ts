import { Mutex } from 'async-mutex';
import type { DetailReader } from '@/lib/commands/details';
import { Draft } from '@/lib/commands/draft';
import type { Author, Metastore, WriteOptions, Written } from '@/lib/commands/metastore';
import { fail } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';
import { inBatches } from './batches';
import { BulkWriter } from './bulk';
import { Database } from './database';
import type { DatabaseLocation, Db } from './db';
import { loadState } from './load-state';
import { appendRevision, claimRevision, releaseRevision } from './log/append';
import { headRevision, stateChangesOf } from './log/read';
import { saveFacts } from './save-facts';
import { findByWords, type SearchHit, type SearchQuery } from './search/find';
import { saveSearchWords } from './search/save';

const MAX_WRITE_ATTEMPTS = 100;
const REVISIONS_PER_QUERY = 500;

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
}

interface Attempt<Result> extends Written<Result> {
  lastId: number;
}

/** The metastore in a database, with the state in memory that follows its log. */
export class Store implements Metastore {
  /** For reads, which see only what is committed. */
  readonly db: Db;
  private readonly following = new Mutex();
  /** Writers of one process take turns, since all but one of them would only lose the race. */
  private readonly writing = new Mutex();

  private constructor(
    readonly database: Database,
    private readonly state: State,
    readonly now: () => number,
  ) {
    this.db = database.db;
  }

  static async open({ clock = () => Date.now(), ...location }: StoreOptions): Promise<Store> {
    const database = await Database.open(location);
    try {
      return new Store(database, await database.snapshot((db) => loadState(db, database.dialect)), clock);
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  close(): Promise<void> {
    return this.writing.runExclusive(() => this.database.close());
  }

  readonly readDetails: DetailReader = (securableIds) =>
    inBatches(securableIds, (ids) => this.db.detail.findMany({ where: { securableId: { in: ids } } }));

  findByWords(query: SearchQuery): Promise<SearchHit[]> {
    return findByWords(this.db, query);
  }

  /** For writing what is not a fact. `work` must use `tx` alone. */
  transaction<Result>(work: (tx: Db) => Promise<Result>): Promise<Result> {
    return this.database.transaction(work);
  }

  async read<Result>(work: (state: State) => Result | Promise<Result>): Promise<Result> {
    await this.catchUp();
    return this.state.withFork(work);
  }

  async write<Result>(
    author: Author,
    plan: (draft: Draft) => Result | Promise<Result>,
    options: StoreWriteOptions<Result> = {},
  ): Promise<Written<Result>> {
    const untilSettled = async (): Promise<Written<Result>> => {
      for (let attempts = 0; attempts < MAX_WRITE_ATTEMPTS; attempts++) {
        const written = await this.tryWrite(author, plan, options);
        if (written) return written;
      }
      return fail('UNAVAILABLE', 'Other changes kept getting in first, and nothing was saved. Try again.');
    };
    return options.dryRun ? untilSettled() : this.writing.runExclusive(untilSettled);
  }

  /** Null when another writer got in first, so that the plan may rest on what is no longer so. */
  private async tryWrite<Result>(
    author: Author,
    plan: (draft: Draft) => Result | Promise<Result>,
    options: StoreWriteOptions<Result>,
  ): Promise<Written<Result> | null> {
    // A reader that sees the commit waits for `advance`, and does not read back from the log what is in memory here.
    let resumeFollowing: (() => void) | undefined;
    const beforeCommit = async (): Promise<void> => {
      resumeFollowing = await this.following.acquire();
    };
    try {
      const attempt = await this.read((before) => this.planAndSave(before, author, plan, options, beforeCommit));
      if (!attempt) return null;
      const { lastId, ...written } = attempt;
      // Only now that the draft's forks are released, or each would be given a copy of all that changes.
      if (!options.dryRun) this.advance(written.revision, lastId, written.changes);
      return written;
    } finally {
      resumeFollowing?.();
    }
  }

  private async planAndSave<Result>(
    before: State,
    author: Author,
    plan: (draft: Draft) => Result | Promise<Result>,
    { dryRun, expectRevision, alongside }: StoreWriteOptions<Result>,
    beforeCommit: () => Promise<void>,
  ): Promise<Attempt<Result> | null> {
    if (expectRevision !== undefined && expectRevision !== before.revision) {
      fail('CONFLICT', `Expected revision ${expectRevision}, but the metastore is at revision ${before.revision}.`);
    }
    const headMoved = async (): Promise<boolean> => (await headRevision(this.db)) !== before.revision;
    return Draft.open(before, { actor: author, now: this.now(), readDetails: this.readDetails }, async (draft) => {
      let result: Result;
      try {
        result = await plan(draft);
      } catch (error) {
        if (!dryRun && (await headMoved())) return null;
        throw error;
      }
      const changes = draft.changes();
      const next = before.revision + 1;
      const revision = changes.length > 0 && !dryRun ? next : before.revision;
      const attempt = { result, changes, revision, lastId: draft.state.lastId };
      if (dryRun) return attempt;
      if (changes.length === 0 && !alongside) return (await headMoved()) ? null : attempt;

      return this.transaction(async (tx) => {
        if (!(await claimRevision(tx, next))) return null;
        if (changes.length > 0) {
          const writer = new BulkWriter(tx, this.database.dialect);
          await saveFacts(writer, changes);
          await saveSearchWords(writer, changes);
          await appendRevision(tx, writer, { author, draft, changes });
        }
        await alongside?.(tx, { revision, result });
        // The claim served only to keep other writers out.
        if (changes.length === 0) await releaseRevision(tx, next);
        await beforeCommit();
        return attempt;
      });
    });
  }

  private async catchUp(): Promise<void> {
    const known = this.state.revision;
    const head = await headRevision(this.db);
    if (head < known) {
      fail('UNAVAILABLE', `The database went back from revision ${known} to ${head}. Restart Grantline to load it.`);
    }
    if (head > this.state.revision) await this.following.runExclusive(() => this.followLogTo(head));
  }

  private async followLogTo(head: number): Promise<void> {
    while (this.state.revision < head) {
      const next = this.state.revision + 1;
      const revisions = await this.db.revision.findMany({
        where: { id: { gte: next, lte: head } },
        orderBy: { id: 'asc' },
        take: REVISIONS_PER_QUERY,
        select: { id: true, lastId: true, changeCount: true },
      });
      if (revisions[0]?.id !== next) fail('UNAVAILABLE', `The log lacks revision ${next}.`);
      for (const revision of revisions) {
        this.advance(revision.id, revision.lastId, await stateChangesOf(this.db, revision));
      }
    }
  }

  /** The only place where the state changes. A write without changes brings no new revision. */
  private advance(revision: number, lastId: number, changes: readonly Change[]): void {
    if (revision !== this.state.revision + 1) return;
    this.state.apply(changes);
    this.state.revision = revision;
    this.state.lastId = lastId;
  }
}
