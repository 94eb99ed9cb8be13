import { pipeline } from 'node:stream/promises';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { GrantlineError } from '@/lib/evaluator/errors';
import { Pacer } from '@/lib/pacer';
import { isColumnName } from './header';

const DELIMITERS = [',', ';', '\t', '|'];
const CHUNK_BYTES = 65_536;
/** A header lies within this many lines and characters of the start. */
const TOP_LINES = 50;
const TOP_LENGTH = 65_536;

const OPTIONS: Options = { record_delimiter: '\n', relax_column_count: true, trim: true };

export interface SheetRow {
  line: number;
  cells: string[];
}

/** The rows of a file, whatever its format. */
export interface Sheet {
  /** The first rows, among which the header is. */
  top: SheetRow[];
  readBelow(line: number, take: (row: SheetRow) => void): Promise<void>;
}

/** The delimiter is the one that brings out the most column names, so titles and values have no say in it. */
export function csvSheet(text: string): Sheet {
  const lines = text.slice(0, TOP_LENGTH).split('\n', TOP_LINES);
  const readings = DELIMITERS.map((delimiter) => {
    const top = lines.map((line, index) => ({ line: index + 1, cells: cellsOf(line, delimiter) }));
    return { delimiter, top, names: Math.max(...top.map(({ cells }) => cells.filter(isColumnName).length)) };
  });
  const { delimiter, top } = readings.reduce((best, reading) => (reading.names > best.names ? reading : best));
  const below = (line: number): string => text.slice(lines.slice(0, line).join('\n').length + 1);
  return { top, readBelow: (line, take) => readRows(below(line), delimiter, line + 1, take) };
}

/** A title need not be well-formed CSV. */
function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parseAtOnce(line, { ...OPTIONS, delimiter })[0] ?? [];
  } catch {
    return [line];
  }
}

async function* chunksOf(text: string): AsyncGenerator<Buffer> {
  const bytes = Buffer.from(text);
  const pacer = new Pacer();
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    await pacer.pause();
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}

async function readRows(
  text: string,
  delimiter: string,
  firstLine: number,
  take: (row: SheetRow) => void,
): Promise<void> {
  // Where the row that is being read starts. The parser knows only where it has got to.
  let line = firstLine;
  const parser = parse({
    ...OPTIONS,
    delimiter,
    on_record(cells, { lines }) {
      take({ line, cells });
      line = firstLine + lines;
      return null;
    },
  });
  try {
    await pipeline(chunksOf(text), parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const message =
      'A quotation mark is not closed, or stands inside a cell. Quote the cell, and double each mark in it.';
    throw new GrantlineError('INVALID', message, { line });
  }
}
