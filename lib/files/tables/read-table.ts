import { inFile, type FactRow } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { requireReadable } from '../text';
import type { Sheet, SheetRow } from './csv';
import { isColumnName, knownHeaders, lackOf, layoutOf, type Layout } from './header';

export interface Table {
  title: string;
  rows: FactRow[];
}

/** Every row below the header becomes a fact or an error, bar blank ones. */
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
    const { title } = layout.kind;
    for (const row of sheet.top.slice(0, sheet.top.indexOf(header))) refuseStrayRow(layout, at(row));

    const rows: FactRow[] = [];
    await sheet.readBelow(header.line, (row) => {
      const cells = at(row);
      if (cells.every((cell) => cell.trim() === '')) return;
      // Exports that were joined into one file bring their headers with them.
      const next = isColumnName(cells[layout.positions[0] as number] ?? '') && layoutOf(cells);
      if (next) layout = next;
      else rows.push(factOf(layout, file, row));
    });
    return { title, rows };
  } catch (error) {
    throw inFile(error, file, line === undefined ? undefined : { line });
  }
}

function refuseNearMiss(cells: readonly string[], line: number): void {
  if (line === 1) requireReadable(cells.join(), line);
  const lack = lackOf(cells);
  if (lack) fail('INVALID', lack);
}

function refuseUnknown({ top }: Sheet): never {
  if (top.every(({ cells }) => cells.join('') === '')) fail('INVALID', 'The file is empty.');
  return fail(
    'INVALID',
    `No header was recognised. A table needs one of: ${knownHeaders()}. A script's name ends in .sql.`,
  );
}

function refuseStrayRow(layout: Layout, cells: readonly string[]): void {
  if (layout.kind.looksLikeRow(neededCells(layout, cells)))
    fail('INVALID', 'This row is above the header. Move the header to the top.');
}

function neededCells({ positions }: Layout, cells: readonly string[]): string[] {
  return positions.map((position) => cells[position]?.trim() ?? '');
}

function factOf(layout: Layout, file: string, { line, cells }: SheetRow): FactRow {
  const { kind, positions, width } = layout;
  const isShort = positions.some((position) => position >= cells.length);
  if (isShort || cells.slice(width).some((cell) => cell !== '')) {
    const advice = isShort ? 'Complete or remove it.' : 'Put quotation marks around a cell that holds the separator.';
    fail('INVALID', `The header has ${width} cells, and this row has ${cells.length}. ${advice}`);
  }
  const needed = neededCells(layout, cells);
  for (const cell of needed) requireReadable(cell, line);
  return kind.factOf(needed, { file, line });
}
