import type { Cell } from '@/lib/sql/results';

type Row = readonly (Cell | boolean)[];

/** Undefined when the two lists hold the same, in any order. */
export function listDifference(expected: readonly string[], actual: readonly string[]): string | undefined {
  const [wanted, got] = [new Set(expected), new Set(actual)];
  return inWords(
    [...wanted].filter((item) => !got.has(item)),
    [...got].filter((item) => !wanted.has(item)),
  );
}

/** Rows match in any order, each expected one on as many leading columns as it gives. */
export function rowDifference(expected: readonly Row[], actual: readonly Cell[][]): string | undefined {
  const keyOf = (row: Row): string => JSON.stringify(row.map((cell) => (cell === null ? null : String(cell))));
  const absent: string[] = [];
  let unmatched = actual;
  // Longest first, so that a short row does not take the only match of a longer one.
  for (const width of [...new Set(expected.map((row) => row.length))].sort((a, b) => b - a)) {
    const wanted = new Map<string, number>();
    for (const key of expected.filter((row) => row.length === width).map(keyOf))
      wanted.set(key, (wanted.get(key) ?? 0) + 1);
    unmatched = unmatched.filter((row) => {
      const key = keyOf(row.slice(0, width));
      const count = row.length >= width ? (wanted.get(key) ?? 0) : 0;
      if (count > 0) wanted.set(key, count - 1);
      return count === 0;
    });
    for (const [key, count] of wanted) if (count > 0) absent.push(key);
  }
  return inWords(absent, unmatched.map(keyOf));
}

function inWords(absent: readonly string[], unexpected: readonly string[]): string | undefined {
  const sentences = [
    absent.length > 0 && `Expected and not found: ${absent.join(', ')}.`,
    unexpected.length > 0 && `Found and not expected: ${unexpected.join(', ')}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}
