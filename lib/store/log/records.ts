import type { ChangeRow, RevisionRow } from '../db';
import { pagesOf, type Source } from '../pages';
import { CHANGE_COLUMNS } from './hash';

export type Header = Omit<RevisionRow, 'at'> & { at: number };

const HEADER_COLUMNS = [
  'id',
  'at',
  'actorId',
  'actorName',
  'door',
  'reason',
  'requestId',
  'lastId',
  'changeCount',
  'hash',
] as const satisfies (keyof Header)[];

/**
 * The log from a revision on, as it is stored, damaged or not: each header and then its changes, some at a time.
 * Changes whose header is missing come in their place without one.
 */
export async function* logRecords(source: Source, first: number): AsyncGenerator<Header | ChangeRow[]> {
  const pages = pagesOf<ChangeRow>(source, { table: 'Change', columns: CHANGE_COLUMNS, after: [first, -1] });
  let waiting: ChangeRow[] = [];
  async function* changesBefore(revision: number): AsyncGenerator<ChangeRow[]> {
    for (;;) {
      const end = waiting.findIndex((change) => change.revisionId >= revision);
      if (end !== 0 && waiting.length > 0) yield waiting.splice(0, end < 0 ? waiting.length : end);
      if (end >= 0) return;
      const page = await pages.next();
      if (page.done) return;
      waiting = page.value;
    }
  }
  for await (const headers of pagesOf<Header>(source, {
    table: 'Revision',
    columns: HEADER_COLUMNS,
    after: [first - 1],
  })) {
    for (const header of headers) {
      yield* changesBefore(header.id);
      yield header;
    }
  }
  yield* changesBefore(Infinity);
}
