import { Mutex } from 'async-mutex';
import { fail } from '@/lib/evaluator/errors';
import type { State } from '@/lib/evaluator/state/state';
import { Pacer } from '@/lib/pacer';
import type { Database } from './database';
import type { Db } from './db';
import { loadState } from './load-state';
import { committedHead, logHolds, readHead, stateChangesIn, type Head } from './log/read';

const REVISIONS_PER_QUERY = 500;

/** A revision, and the state that it leaves. */
export interface Advance extends Head {
  state: State;
}

/** The state in memory, which follows the log that it was loaded from and no other. */
export class Follower {
  private readonly following = new Mutex();
  private committing?: Advance;

  private constructor(
    private readonly database: Database,
    private state: State,
    private hash: string,
    private readonly migrations: number,
  ) {}

  static load(database: Database): Promise<Follower> {
    return database.snapshot(async (snapshot) => {
      const { hash, migrations } = await readHead(snapshot);
      const state = await loadState(snapshot, database.dialect);
      state.origin = (await snapshot.revision.findUnique({ where: { id: 1 }, select: { hash: true } }))?.hash ?? '';
      return new Follower(database, state, hash, migrations);
    });
  }

  get head(): Head {
    return { revision: this.state.revision, hash: this.hash };
  }

  get origin(): string {
    return this.state.origin;
  }

  /** Of the revision that memory is at, which `catchUp` makes the head. */
  fork(): State {
    return this.state.fork();
  }

  async catchUp(): Promise<void> {
    const known = this.head;
    const { revision, hash, migrations } = await committedHead(this.database);
    if (migrations > this.migrations) {
      fail('UNAVAILABLE', 'The database has been upgraded and is newer than this program. Upgrade Grantline.');
    }
    if (revision < known.revision) failReplaced(`went back from revision ${known.revision} to ${revision}`);
    // SQLite shows a large commit long before the writer returns, since it first folds its log into the file.
    if (this.committing?.hash === hash) this.advance(this.committing);
    if (revision > this.state.revision) await this.following.runExclusive(() => this.followTo(revision));
    if (revision === known.revision && hash !== known.hash) failOtherLog(known);
    if (revision === this.state.revision && hash !== this.hash) failOtherLog(this.head);
  }

  /**
   * Keeps readers from following the log until the function that it gives is called. One who finds meanwhile that
   * `committing` is the head goes on from it.
   */
  async pause(committing?: Advance): Promise<() => void> {
    const release = await this.following.acquire();
    this.committing = committing;
    return () => {
      this.committing = undefined;
      release();
    };
  }

  /** The only place where the state changes: to that of a later revision, and only while following is paused. */
  advance({ state, revision, hash }: Advance): void {
    if (revision <= this.state.revision) return;
    state.revision = revision;
    if (revision === 1) state.origin = hash;
    [this.state, this.hash] = [state, hash];
  }

  private async followTo(head: number): Promise<void> {
    const { db } = this.database;
    const pacer = new Pacer();
    while (this.state.revision < head) {
      const known = this.head;
      const revisions = await db.revision.findMany({
        where: { id: { gte: known.revision, lte: head } },
        orderBy: { id: 'asc' },
        take: REVISIONS_PER_QUERY,
        select: { id: true, lastId: true, changeCount: true, hash: true },
      });
      if (known.revision > 0 && revisions.shift()?.hash !== known.hash) failOtherLog(known);
      const last = revisions.at(-1) ?? failLacking(known.revision + 1);
      const state = this.fork();
      for await (const [{ id, lastId, hash }, changes] of stateChangesIn(db, revisions)) {
        if (id !== ++state.revision) failLacking(state.revision);
        await state.applyPaced(changes, () => pacer.pause());
        state.lastId = lastId;
        if (id === 1) state.origin = hash;
      }
      this.advance({ state, revision: last.id, hash: last.hash });
    }
  }
}

export async function requireSameLog(db: Db, known: Head): Promise<void> {
  if (!(await logHolds(db, known))) failOtherLog(known);
}

function failLacking(revision: number): never {
  return fail('UNAVAILABLE', `The log lacks revision ${revision}.`);
}

function failOtherLog({ revision }: Head): never {
  return failReplaced(`has another history than the one that this process knows up to revision ${revision}`);
}

/** Acknowledged revokes may be gone from it, so a person decides whether it is to be served. */
function failReplaced(how: string): never {
  return fail('UNAVAILABLE', `The database ${how}. Restart Grantline to load it.`);
}
