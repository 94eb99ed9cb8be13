import { Pacer } from '@/lib/pacer';
import type { Source } from '../pages';
import { logRecords } from './records';

const CHUNK_CHARACTERS = 100_000;

/** Every stored field, so that the chain can be checked from the lines alone. `last` must be committed already. */
export async function* logLines(source: Source, first: number, last: number): AsyncGenerator<string> {
  let previousHash = (await source.db.revision.findUnique({ where: { id: first - 1 } }))?.hash ?? '';
  let chunk = '';
  const pacer = new Pacer();
  for await (const record of logRecords(source, first)) {
    if (Array.isArray(record)) {
      for (const change of record) if (change.revisionId <= last) chunk += line({ record: 'change', ...change });
    } else {
      if (record.id > last) break;
      chunk += line({ record: 'revision', ...record, previousHash });
      previousHash = record.hash;
    }
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
    // A read from SQLite resolves without a turn of the event loop.
    await pacer.pause();
  }
  if (chunk) yield chunk;
}

/** JSON leaves these three as they are, and some readers take them for the end of a line. */
function line(record: object): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(record).replace(/[\u0085\u2028\u2029]/g, escaped)}\n`;
}
