import type { ChangeRow } from '../db';
import { RevisionHash } from '../log/hash';
import type { Head } from '../log/read';
import type { Header } from '../log/records';
import type { Problems } from './problems';

/** Each revision is held to the stored hash of the one before, so that one edit is one problem. */
export class Chain {
  head: Head = { revision: 0, hash: '' };
  private open?: { header: Header; hash: RevisionHash; found: number };
  private lastOrphan = 0;

  constructor(private readonly problems: Problems) {}

  begin(header: Header): void {
    this.end();
    const [first, last] = [this.head.revision + 1, header.id - 1];
    if (first === last) this.problems.add(`Revision ${first} is missing.`);
    if (first < last) this.problems.add(`Revisions ${first} to ${last} are missing.`);
    this.open = { header, hash: new RevisionHash(this.head.hash, { ...header, at: BigInt(header.at) }), found: 0 };
    this.head = { revision: header.id, hash: header.hash };
  }

  add(change: ChangeRow): void {
    if (change.revisionId === this.open?.header.id) {
      this.open.hash.add(change);
      this.open.found++;
    } else if (change.revisionId !== this.lastOrphan) {
      this.lastOrphan = change.revisionId;
      this.problems.add(`The log has changes of revision ${change.revisionId} without its header.`);
    }
  }

  end(): void {
    if (!this.open) return;
    const { header, hash, found } = this.open;
    if (found !== header.changeCount) {
      this.problems.add(`Revision ${header.id} has ${found} changes, and should have ${header.changeCount}.`);
    } else if (hash.finish() !== header.hash) {
      this.problems.add(`Revision ${header.id} does not match its hash.`);
    }
  }
}
