import { createHash, type Hash } from 'node:crypto';
import type { ChangeRow, RevisionRow } from '../db';

export const CHANGE_COLUMNS = [
  'revisionId',
  'position',
  'type',
  'before',
  'after',
  'securableId',
  'objectKind',
  'objectName',
  'catalogId',
  'schemaId',
  'principalId',
  'otherPrincipalId',
  'names',
] as const satisfies (keyof ChangeRow)[];

/** A revision's link in the chain: SHA-256 over JSON arrays of the header and then of each change, in order. */
export class RevisionHash {
  private readonly hash: Hash = createHash('sha256');

  /** `previousHash` is empty for the first revision. */
  constructor(previousHash: string, header: Omit<RevisionRow, 'hash'>) {
    const { id, at, actorId, actorName, door, reason, requestId, lastId, changeCount } = header;
    this.hash.update(
      JSON.stringify([previousHash, id, Number(at), actorId, actorName, door, reason, requestId, lastId, changeCount]),
    );
  }

  add(change: ChangeRow): void {
    this.hash.update(JSON.stringify(CHANGE_COLUMNS.map((column) => change[column])));
  }

  finish(): string {
    return this.hash.digest('hex');
  }
}
