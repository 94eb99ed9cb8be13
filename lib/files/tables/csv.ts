import { pipeline } from 'node:stream/promises';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import type { Meter } from '@/lib/commands/import/meter';
import { GrantlineError } from '@/lib/evaluator/errors';
import { isColumnName } from './header';
import { TOP_LINES, type Sheet, type SheetRow } from './sheet';

const DELIMITERS = [',', ';', '\t', '|'];
const CHUNK_LENGTH = 8192;
/** A header lies within this many characters of the start. */
const TOP_LENGTH = 65_536;

const OPTIONS: Options = { record_delimiter: '\n', relax_column_count: true, trim: true };

/** The delimiter is the one that brings out the most column names, so titles and values have no say in it. */
export function csvSheet(text: string, meter: Meter): Sheet {
  const lines = text.slice(0, TOP_LENGTH).split('\n', TOP_LINES);
  const readings = DELIMITERS.map((delimiter) => {
    const top = lines.map((line, index) => ({ line: index + 1, cells: cellsOf(line, delimiter) }));
    return { delimiter, top, names: Math.max(...top.map(({ cells }) => cells.filter(isColumnName).length)) };
  });
  const { delimiter, top } = readings.reduce((best, reading) => (reading.names > best.names ? reading : best));
  const below = (line: number): string => text.slice(lines.slice(0, line).join('\n').length + 1);
  return { top, readBelow: (line, take) => readRows(chunksOf(below(line), meter), delimiter, line + 1, take) };
}

/** A title need not be well-formed CSV. */
function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parseAtOnce(line, { ...OPTIONS, delimiter })[0] ?? [];
  } catch {
    return [line];
  }
}

/** Cut at the ends of lines, and so never within a character. */
async function* chunksOf(text: string, meter: Meter): AsyncGenerator<string> {
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start + CHUNK_LENGTH) + 1 || text.length;
    meter.advance(end - start);
    await meter.pause();
    yield text.slice(start, end);
  }
}

function breaksIn(cells: readonly string[]): number {
  return cells.reduce((sum, cell) => sum + (cell.includes('\n') ? cell.split('\n').length - 1 : 0), 0);
}

async function readRows(
  chunks: AsyncIterable<string>,
  delimiter: string,
  firstLine: number,
  take: (row: SheetRow) => void,
): Promise<void> {
  // Counted here, since asking the parser for each row's line doubles its time.
  let line = firstLine;
  const parser = parse({ ...OPTIONS, delimiter }).on('data', (cells: string[]) => {
    if (parser.destroyed) return;
    try {
      take({ line, cells });
      line += 1 + breaksIn(cells);
    } catch (error) {
      parser.destroy(error as Error);
    }
  });
  try {
    await pipeline(chunks, parser);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const message =
      'A quotation mark is not closed, or stands inside a cell. Quote the cell, and double each mark in it.';
    throw new GrantlineError('INVALID', message, { line });
  }
}
