import type { Caveat } from '@/lib/evaluator/caveats';

export type Cell = string | number | null;

export interface Table {
  columns: string[];
  rows: Cell[][];
  /** There were more rows than the limit allows. */
  truncated?: true;
  /** On a mirror, why the rows may be out of date or too few. */
  caveats?: Caveat[];
}

export function withCaveats(table: Table, caveats: Caveat[]): Table {
  return caveats.length > 0 ? { ...table, caveats } : table;
}

/** What one statement gave. A change gives no columns. */
export interface StatementResult extends Table {
  /** Where the statement starts. */
  line: number;
  /** It says nothing about access, and was not run. `what` is its opening keywords. */
  skipped?: { what: string; why?: string };
}

export function skippedInWords({
  what,
  why = 'It says nothing about access.',
}: NonNullable<StatementResult['skipped']>): string {
  return `Skipped ${what}. ${why}`;
}
