import type { Dialect } from '@/lib/store/db';
import type { Size } from '../metastore/sizes';
import type { Table } from './report';

export interface Run {
  /** S, M and L, or what `--size` put in their places. */
  readonly small: Size;
  readonly medium: Size;
  readonly large: Size;
  readonly dialects: readonly Dialect[];
  readonly seed: number;
  /** At the tiny size, which only shows that the benchmark runs: take as few rounds as will do. */
  readonly isSmokeTest: boolean;
  print(table: Table): void;
  /** Reports how long a part took, or its failure, which fails the run but does not stop it. */
  attempt(part: string, work: () => Promise<unknown>): Promise<void>;
}

export type Section = (run: Run) => Promise<void>;

export const DATABASES: Record<Dialect, string> = { sqlite: 'SQLite', postgresql: 'PostgreSQL' };

export function onEachDatabase(measure: (run: Run, dialect: Dialect) => Promise<void>): Section {
  return async (run) => {
    for (const dialect of run.dialects) await run.attempt(DATABASES[dialect], () => measure(run, dialect));
  };
}
