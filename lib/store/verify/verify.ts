import { requireInstallation } from '../connect';
import { Database } from '../database';
import type { DatabaseLocation } from '../db';
import type { Head } from '../log/read';
import { logRecords } from '../log/records';
import { Chain } from './chain';
import { Problems } from './problems';
import { Replay } from './replay';

export interface Verdict extends Head {
  sound: boolean;
  changes: number;
  rows: number;
  problemCount: number;
  /** The first hundred. */
  problems: string[];
}

/** Loads no state and needs no admin, so that it works on a database too damaged to serve. */
export async function verifyInstallation(location: DatabaseLocation, keptHash?: string): Promise<Verdict> {
  await requireInstallation(location);
  const database = await Database.open(location);
  return verify(database, keptHash).finally(() => database.close());
}

/** Checks one snapshot. `keptHash` is the head's hash from an earlier time, which the log must still hold. */
export function verify(database: Database, keptHash?: string): Promise<Verdict> {
  return database.snapshot(async (db) => {
    const source = { db, dialect: database.dialect };
    const problems = new Problems();
    const [chain, replay] = [new Chain(problems), new Replay(problems)];
    let holdsKept = keptHash === undefined;
    let changes = 0;
    for await (const record of logRecords(source, 1)) {
      if (!Array.isArray(record)) {
        chain.begin(record);
        holdsKept ||= record.hash === keptHash;
        continue;
      }
      changes += record.length;
      for (const change of record) {
        chain.add(change);
        replay.apply(change);
      }
    }
    chain.end();
    if (!holdsKept) problems.add(`No revision has the hash ${keptHash}: the log was cut short or written anew.`);
    const rows = await replay.compareWithRows(source);
    const { count, listed } = problems;
    return { sound: count === 0, ...chain.head, changes, rows, problemCount: count, problems: listed };
  });
}
