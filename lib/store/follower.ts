import { Mutex } from 'async-mutex';
import { fail } from '@/lib/evaluator/errors';
import type { State } from '@/lib/evaluator/state/state';
import { Pacer } from '@/lib/pacer';
import type { Database } from './database';
import type { Db } from './db';
import { loadState } from './load-state';
import { logHolds, readHead, stateChangesOf, type Head } from './log/read';

const REVISIONS_PER_QUERY = 500;

/** The state in memory, which follows the log that it was loaded from and no other. */
export class Follower {
  private readonly following = new Mutex();

  private constructor(
    private readonly db: Db,
    private state: State,
    private hash: string,
    private readonly migrations: number,
  ) {}

  static load(database: Database): Promise<Follower> {
    return database.snapshot(async (snapshot) => {
      const { hash, migrations } = await readHead(snapshot);
      const state = await loadState(snapshot, database.dialect);
      state.origin = (await snapshot.revision.findUnique({ where: { id: 1 }, select: { hash: true } }))?.hash ?? '';
      return new Follower(database.db, state, hash, migrations);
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
    const { revision, hash, migrations } = await readHead(this.db);
    if (migrations > this.migrations) {
      fail('UNAVAILABLE', 'The database has been upgraded and is newer than this program. Upgrade Grantline.');
    }
    if (revision < known.revision) failReplaced(`went back from revision ${known.revision} to ${revision}`);
    if (revision > this.state.revision) await this.following.runExclusive(() => this.followTo(revision));
    if (revision === known.revision && hash !== known.hash) failOtherLog(known);
    if (revision === this.state.revision && hash !== this.hash) failOtherLog(this.head);
  }

  /** Keeps readers from following the log until the function that it gives is called. */
  pause(): Promise<() => void> {
    return this.following.acquire();
  }

  /** The only place where the state changes: to the next revision's, and only while following is paused. */
  advance(next: State, { revision, hash }: Head): void {
    if (revision !== this.state.revision + 1) return;
    next.revision = revision;
    if (revision === 1) next.origin = hash;
    [this.state, this.hash] = [next, hash];
  }

  private async followTo(head: number): Promise<void> {
    const pacer = new Pacer();
    while (this.state.revision < head) {
      const known = this.head;
      const revisions = await this.db.revision.findMany({
        where: { id: { gte: known.revision, lte: head } },
        orderBy: { id: 'asc' },
        take: REVISIONS_PER_QUERY,
        select: { id: true, lastId: true, changeCount: true, hash: true },
      });
      if (known.revision > 0 && revisions.shift()?.hash !== known.hash) failOtherLog(known);
      if (revisions[0]?.id !== known.revision + 1) fail('UNAVAILABLE', `The log lacks revision ${known.revision + 1}.`);
      for (const revision of revisions) {
        const next = this.fork();
        await next.applyPaced(await stateChangesOf(this.db, revision), () => pacer.pause());
        next.lastId = revision.lastId;
        this.advance(next, { revision: revision.id, hash: revision.hash });
      }
    }
  }
}

export async function requireSameLog(db: Db, known: Head): Promise<void> {
  if (!(await logHolds(db, known))) failOtherLog(known);
}

function failOtherLog({ revision }: Head): never {
  return failReplaced(`has another history than the one that this process knows up to revision ${revision}`);
}

/** Acknowledged revokes may be gone from it, so a person decides whether it is to be served. */
function failReplaced(how: string): never {
  return fail('UNAVAILABLE', `The database ${how}. Restart Grantline to load it.`);
}
