import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import type { Meter } from '@/lib/commands/import/meter';
import { inFile } from '@/lib/commands/import/rows';
import { fail, isGrantlineError } from '@/lib/evaluator/errors';
import { startThread } from '@/lib/store/thread';
import type { Allowance } from '../limits';
import { inspectArchive } from './archive';
import { hasHeader, readTable, type Table } from './read-table';
import { TOP_LINES, type Sheet } from './sheet';

const ROWS_PER_BATCH = 200;
const BASE_HEAP_MEGABYTES = 64;
const HEAP_PER_UNPACKED_BYTE = 8;

/** Its rows are batches of JSON, so that they can be taken in a few at a time. */
interface ParsedSheet {
  name: string;
  rowCount: number;
  batches: string[];
}

export function isZip(bytes: Uint8Array): boolean {
  return [0x50, 0x4b, 3, 4].every((byte, at) => bytes[at] === byte);
}

interface Reading {
  allowance: Allowance;
  meter: Meter;
  signal?: AbortSignal;
}

/** The tables on all the sheets of an .xlsx file. A sheet without a header is skipped, unless no sheet has one. */
export async function readWorkbook(file: string, bytes: Uint8Array, reading: Reading): Promise<Table> {
  const parsed = await parse(bytes, reading).catch((error: unknown) => {
    throw inFile(error, file);
  });
  const rowCount = parsed.reduce((sum, sheet) => sum + sheet.rowCount, 0);
  const bytesPerRow = bytes.length / rowCount;
  const sheets = parsed
    .filter((each) => each.rowCount > 0)
    .map((each) => ({ place: `${file}, sheet ${each.name}`, sheet: sheetOf(each, reading.meter, bytesPerRow) }));
  const headed = sheets.filter(({ sheet }) => hasHeader(sheet));
  if (headed.length === 0) return readTable(file, sheets[0]?.sheet ?? { top: [], readBelow: () => Promise.resolve() });

  const tables: Table[] = [];
  for (const { place, sheet } of headed) tables.push(await readTable(sheets.length > 1 ? place : file, sheet));
  return {
    titles: [...new Set(tables.flatMap(({ titles }) => titles))],
    count: tables.reduce((sum, { count }) => sum + count, 0),
    unit: 'row',
    rows: ([] as Table['rows']).concat(...tables.map(({ rows }) => rows)),
    skipped: sheets.flatMap((each) =>
      headed.includes(each) ? [] : `${each.place}: Skipped, as it has no known header.`,
    ),
  };
}

async function parse(bytes: Uint8Array, { allowance, signal }: Reading): Promise<ParsedSheet[]> {
  let worker: Worker | undefined;
  try {
    const unpacked = await inspectArchive(bytes, allowance);
    worker = startThread('lib/files/tables/workbook-thread.mjs', {
      workerData: { bytes, rowsPerBatch: ROWS_PER_BATCH },
      resourceLimits: { maxOldGenerationSizeMb: BASE_HEAP_MEGABYTES + (HEAP_PER_UNPACKED_BYTE * unpacked) / 2 ** 20 },
    });
    const [sheets] = (await once(worker, 'message', { signal })) as [ParsedSheet[]];
    for (const { rowCount } of sheets) allowance.spendLines(rowCount);
    return sheets;
  } catch (error) {
    if (isGrantlineError(error) || signal?.aborted) throw error;
    return fail(
      'INVALID',
      (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? 'This workbook spans far more cells than it fills. Delete any cell far from the table, or save it as CSV.'
        : 'This is not an .xlsx workbook that can be read. Save it again as .xlsx, or as "CSV UTF-8".',
    );
  } finally {
    await worker?.terminate();
  }
}

function sheetOf({ batches }: ParsedSheet, meter: Meter, bytesPerRow: number): Sheet {
  const rowsIn = (batch: number): Sheet['top'] =>
    (JSON.parse(batches[batch] as string) as string[][]).map((cells, at) => ({
      line: batch * ROWS_PER_BATCH + at + 1,
      cells,
    }));
  return {
    top: rowsIn(0).slice(0, TOP_LINES),
    async readBelow(line, take) {
      for (const batch of batches.keys()) {
        const rows = rowsIn(batch);
        for (const row of rows) if (row.line > line) take(row);
        meter.advance(rows.length * bytesPerRow);
        await meter.pause();
      }
    },
  };
}
