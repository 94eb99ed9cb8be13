import { impactLines } from '@/lib/access/impact-lines';
import { waitingLines } from '@/lib/gate/reply';
import type { SqlReply } from './execute';
import { skippedInWords, type StatementResult, type Table } from './results';

/** One long cell must not pad every row. */
const MAX_PADDING = 60;

/** A reply for a terminal: each result, and then what became of the changes. */
export function replyInLines({ results, revision, changes, impact, waiting }: SqlReply): string[] {
  const ending = impact
    ? ['Dry run: nothing was saved.', ...impactLines(impact)]
    : [...(changes > 0 ? [`Saved as revision ${revision}.`] : []), ...(waiting ? waitingLines(waiting) : [])];
  const blocks = [...results.map(resultLines), ending].filter((lines) => lines.length > 0);
  return blocks.length > 0
    ? blocks.flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines))
    : ['Nothing changed.'];
}

function resultLines(result: StatementResult): string[] {
  const { line, skipped, columns, rows, truncated, caveats = [] } = result;
  if (skipped) return [`Line ${line}: ${skippedInWords(skipped)}`];
  if (columns.length === 0) return [];
  return [
    ...tableLines(result),
    ...(truncated ? [`Only the first ${rows.length} rows are shown.`] : []),
    ...caveats.map(({ message }) => `Note: ${message}`),
  ];
}

function tableLines({ columns, rows }: Table): string[] {
  const texts = [columns, ...rows].map((row) => row.map((cell) => String(cell).replace(/[\r\n\t]+/g, ' ')));
  const widths = columns.map((_, index) =>
    Math.min(
      MAX_PADDING,
      texts.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), 0),
    ),
  );
  texts.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return texts.map((row) =>
    row
      .map((text, index) => text.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
