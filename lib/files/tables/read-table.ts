import { atRow, type FactRow } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { requireReadable } from '../text';
import { isColumnName, KNOWN_HEADERS, lackOf, layoutOf, type Layout } from './header';
import type { Sheet, SheetRow } from './sheet';

/** It would otherwise pass for the name of a group. */
const FORMULA_ERROR = /^#(N\/A|NAME\?|(REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC)!)$/;

/** The facts that a file states. */
export interface Table {
  /** What it was recognised as; several where exports were joined. */
  titles: string[];
  /** How many of its own `unit` the file has. Each may state several facts. */
  count: number;
  unit: 'row' | 'resource' | 'statement';
  rows: FactRow[];
  /** What in it was not read, in words. */
  skipped?: string[];
}

/** Whether it is meant as a table, though its header may be at fault. */
export function hasHeader({ top }: Sheet): boolean {
  return top.some(({ cells }) => cells.filter(isColumnName).length > 1);
}

/** Every row below the header becomes facts or an error, bar blank ones. */
export async function readTable(file: string, sheet: Sheet): Promise<Table> {
  let line: number | undefined;
  const at = (row: SheetRow): string[] => ((line = row.line), row.cells);
  try {
    const header = sheet.top.find((row) => layoutOf(at(row)));
    if (!header) {
      for (const row of sheet.top) refuseNearMiss(at(row), row.line);
      line = undefined;
      refuseUnknown(sheet);
    }
    let layout = layoutOf(header.cells) as Layout;
    for (const row of sheet.top.slice(0, sheet.top.indexOf(header))) refuseStrayRow(layout, at(row));

    const titles = new Set([layout.kind.title]);
    const rows: FactRow[] = [];
    let count = 0;
    await sheet.readBelow(header.line, (row) => {
      const cells = at(row);
      if (cells.every((cell) => cell.trim() === '')) return;
      // Exports that were joined into one file bring their headers with them.
      const next = layout.positions.some((position) => isColumnName(cells[position] ?? '')) && layoutOf(cells);
      if (next) return void titles.add((layout = next).kind.title);
      count++;
      rows.push(...factsOf(layout, file, row));
    });
    return { titles: [...titles], count, unit: 'row', rows };
  } catch (error) {
    throw atRow(error, { file, line });
  }
}

function refuseNearMiss(cells: readonly string[], line: number): void {
  if (line === 1) requireReadable(cells.join(), line);
  const lack = lackOf(cells);
  if (lack) fail('INVALID', lack);
}

function refuseUnknown({ top }: Sheet): never {
  if (top.every(({ cells }) => cells.join('') === '')) fail('INVALID', 'The file is empty.');
  return fail('INVALID', `No header was recognised. ${KNOWN_HEADERS} A script's name ends in .sql.`);
}

function refuseStrayRow(layout: Layout, cells: readonly string[]): void {
  if (layout.kind.looksLikeRow(neededCells(layout, cells)))
    fail('INVALID', 'This row is above the header. Move the header to the top.');
}

function neededCells({ positions }: Layout, cells: readonly string[]): string[] {
  return positions.map((position) => (position < 0 ? '' : (cells[position]?.trim() ?? '')));
}

function factsOf(layout: Layout, file: string, { line, cells }: SheetRow): FactRow[] {
  const { kind, positions, width } = layout;
  const isShort = cells.length < width && positions.some((position) => position >= cells.length);
  if (isShort || (cells.length > width && cells.slice(width).some((cell) => cell !== ''))) {
    const advice = isShort ? 'Complete or remove it.' : 'Put quotation marks around a cell that holds the separator.';
    fail('INVALID', `The header has ${width} cells, and this row has ${cells.length}. ${advice}`);
  }
  const needed = neededCells(layout, cells);
  for (const cell of needed) {
    requireReadable(cell, line);
    if (FORMULA_ERROR.test(cell)) fail('INVALID', `A cell holds the spreadsheet error ${cell}. Correct or empty it.`);
  }
  return kind.factsOf(needed, { file, line });
}
