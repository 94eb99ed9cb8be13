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
}

export type Section = (run: Run) => Promise<void>;
