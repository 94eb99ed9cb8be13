import { Readable } from 'node:stream';
import { Parse, type Entry } from 'unzipper-esm';
import { fail } from '@/lib/evaluator/errors';
import type { Allowance } from '../limits';

const ERROR_CELL = /<(?:\w+:)?c\s[^<>]{0,200}\bt="e"[^<>]{0,200}>/;
/** Longer than a cell's tag, which may be cut between two chunks. */
const OVERLAP = 500;

/** Gives a workbook's size unpacked. It unpacks it without keeping anything, since the sizes that it states may be false. */
export async function inspectArchive(bytes: Uint8Array, allowance: Allowance): Promise<number> {
  const archive = Readable.from([Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)]).pipe(Parse());
  let total = 0;
  try {
    await new Promise((resolve, reject) => {
      const parts: Promise<void>[] = [];
      archive
        .on(
          'entry',
          (entry: Entry) => void parts.push(sizeOf(entry, allowance).then((size) => void (total += size), reject)),
        )
        .on('error', reject)
        .on('finish', () => resolve(Promise.all(parts)));
    });
  } finally {
    archive.destroy();
  }
  return total;
}

/** The library sets aside the size that a part claims, so that counts where it is more than the true one. */
async function sizeOf(entry: Entry, allowance: Allowance): Promise<number> {
  const { uncompressedSize: claimed = 0 } = entry.vars as { uncompressedSize?: number };
  allowance.spendBytes(claimed);
  let size = 0;
  let text = '';
  for await (const chunk of entry as AsyncIterable<Buffer>) {
    const { length } = chunk;
    refuseErrorCell((text = text.slice(-OVERLAP) + chunk.toString('latin1')));
    size += length;
    allowance.spendBytes(Math.min(length, Math.max(size - claimed, 0)));
  }
  return size;
}

/** The library reads a formula's error as an empty cell, which can mean a grant without an end or a group without members. */
function refuseErrorCell(xml: string): void {
  const [tag] = (xml.includes('t="e"') && ERROR_CELL.exec(xml)) || [];
  if (!tag) return;
  const [, cell] = /\br="(\w+)"/.exec(tag) ?? [];
  fail(
    'INVALID',
    `${cell ? `Cell ${cell}` : 'A cell'} of a sheet holds a spreadsheet error, such as #N/A. Correct or empty it.`,
  );
}
