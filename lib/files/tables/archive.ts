import { Readable } from 'node:stream';
import { Parse, type Entry } from 'unzipper-esm';
import type { Allowance } from '../limits';
import { LONGEST_CELL, refuseUnreadableCells } from './unreadable-cells';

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
    refuseUnreadableCells((text = text.slice(-LONGEST_CELL) + chunk.toString('latin1')));
    size += length;
    allowance.spendBytes(Math.min(length, Math.max(size - claimed, 0)));
  }
  return size;
}
