import { counted } from '@/lib/evaluator/words';
import type { Caller, GateWritten } from './gate';
import type { Waiting } from './intent';

export interface WaitingReply extends Waiting {
  /** What makes the change upstream, for someone to run while writing is off. */
  sql: string;
}

/** What every door says of a write. */
export interface WriteReply {
  /** The head afterwards. */
  revision: number;
  /** How many facts it changed, or in a dry run would change. */
  changes: number;
  /** On a mirror, the grants and owners that it left for upstream. They are not in force yet. */
  waiting?: WaitingReply;
}

export async function waitingReply(caller: Caller, waiting: Waiting): Promise<WaitingReply> {
  if (!caller.sqlFor) throw new Error('A caller that writes to a mirror needs `sqlFor`.');
  return { ...waiting, sql: await caller.sqlFor(caller, waiting) };
}

export async function replyOf(
  caller: Caller,
  { revision, changes, waiting }: GateWritten<unknown>,
): Promise<WriteReply> {
  return { revision, changes: changes.length, ...(waiting && { waiting: await waitingReply(caller, waiting) }) };
}

/** For a terminal, with the words as comments, so that it can be pasted whole. */
export function waitingLines({ id, parts, sql }: WaitingReply): string[] {
  return [
    `-- Not in force yet: change ${id} waits for the connected metastore (${counted(parts, 'part')}).`,
    ...(sql === ''
      ? ['-- There is nothing to run there. It is done once that has been checked.']
      : ['-- With writing on, Grantline sends it. Otherwise run this there, and the next sync completes it.', sql]),
  ];
}
