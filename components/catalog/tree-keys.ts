import { ownName } from '@/components/ui/format';
import type { Row } from './tree-rows';

const ROWS_PER_PAGE = 15;

export type KeyEffect = { moveTo: Row | undefined } | 'toggle' | 'activate';

export function labelOf(row: Row): string {
  return row.type === 'object' ? ownName(row.node.name) || 'Metastore' : row.label;
}

/** What a key does on a row, as the ARIA tree pattern has it. Undefined for a key that is not the tree's. */
export function effectOfKey(key: string, rows: readonly Row[], index: number): KeyEffect | undefined {
  const row = rows[index];
  const step = (by: number): KeyEffect => ({ moveTo: rows[Math.max(0, Math.min(rows.length - 1, index + by))] });
  switch (key) {
    case 'ArrowDown':
      return step(1);
    case 'ArrowUp':
      return step(-1);
    case 'PageDown':
      return step(ROWS_PER_PAGE);
    case 'PageUp':
      return step(-ROWS_PER_PAGE);
    case 'End':
      return step(rows.length);
    case 'Home':
      return step(-rows.length);
    case 'ArrowRight':
      return row?.isOpen === false ? 'toggle' : step(row?.isOpen ? 1 : 0);
    case 'ArrowLeft':
      return row?.isOpen ? 'toggle' : { moveTo: rows.find((other) => other.key === row?.parentKey) };
    case 'Enter':
    case ' ':
      return 'activate';
  }
  if (key.length !== 1) return undefined;
  const onwards = [...rows.slice(index + 1), ...rows.slice(0, index)];
  return { moveTo: onwards.find((other) => labelOf(other).toLowerCase().startsWith(key.toLowerCase())) };
}
