import { stringify } from 'csv-stringify/sync';
import type { z } from 'zod';
import type { Reader } from '@/lib/gate/gate';

export type Cell = string | number | boolean | null | undefined;

export interface Table {
  columns: readonly string[];
  rows: Cell[][];
}

/** A read that is written once and offered through the console, /api/v1 and the command line. */
export interface Question<Schema extends z.ZodObject = z.ZodObject, Answer = unknown> {
  input: Schema;
  run(reader: Reader, input: z.output<Schema>): Answer | Promise<Answer>;
  /** The answer, or one page of it, as rows. */
  table(answer: Answer): Table;
}

export function question<Schema extends z.ZodObject, Answer>(
  definition: Question<Schema, Answer>,
): Question<Schema, Answer> {
  return definition;
}

interface Paged {
  items: unknown[];
  next: string | null;
}

/** The answer with the items of every page, all from one revision. A list kept in the database caps `limit` itself. */
export async function wholeAnswer<Schema extends z.ZodObject, Answer>(
  reader: Reader,
  asked: Question<Schema, Answer>,
  input: z.output<Schema>,
): Promise<Answer> {
  if (!('cursor' in asked.input.shape)) return asked.run(reader, input);
  const pages: Paged[] = [];
  do {
    pages.push(
      (await asked.run(reader, { ...input, limit: Infinity, cursor: pages.at(-1)?.next ?? undefined })) as Paged,
    );
  } while (pages.at(-1)?.next);
  return { ...pages[0], items: pages.flatMap(({ items }) => items), next: null } as Answer;
}

/** No cell can become a formula in a spreadsheet. */
export function csvRows(rows: (readonly Cell[])[]): string {
  return stringify(rows, { escape_formulas: true, cast: { boolean: (value) => (value ? 'yes' : 'no') } });
}

export function toCsv({ columns, rows }: Table): string {
  return csvRows([columns, ...rows]);
}

export function timeCell(time: number | null): Cell {
  return time === null ? null : new Date(time).toISOString();
}
