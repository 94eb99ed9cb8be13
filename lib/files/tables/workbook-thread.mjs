// @ts-check
// A workbook is parsed here, where it neither holds up requests nor can take more memory than this thread is given.
import { parentPort, workerData } from 'node:worker_threads';
import readWorkbook from 'read-excel-file/node';

const { bytes, rowsPerBatch } = /** @type {{ bytes: Uint8Array, rowsPerBatch: number }} */ (workerData);

/** @param {unknown} cell */
function textOf(cell) {
  return cell instanceof Date ? cell.toISOString() : String(cell ?? '');
}

// A number stays as it is written, since it may be a name.
const sheets = await readWorkbook(Buffer.from(bytes), { parseNumber: String });
parentPort?.postMessage(
  sheets.map(({ sheet, data }) => ({
    name: sheet,
    rowCount: data.length,
    batches: Array.from({ length: Math.ceil(data.length / rowsPerBatch) }, (_, batch) =>
      JSON.stringify(data.slice(batch * rowsPerBatch, (batch + 1) * rowsPerBatch).map((row) => row.map(textOf))),
    ),
  })),
);
