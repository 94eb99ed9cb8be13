import { fail } from '@/lib/evaluator/errors';

/** Both are for all the files of one import together. A workbook counts as it is unpacked. */
export const MAX_MEGABYTES = 300;
export const MAX_LINES = 3_000_000;

export const LIMIT_IN_WORDS = `${MAX_LINES.toLocaleString('en')} lines and ${MAX_MEGABYTES} MB`;

/** What is left of the limits while the files of one import are read. */
export class Allowance {
  private bytes = MAX_MEGABYTES * 2 ** 20;
  private lines = MAX_LINES;

  spendBytes(count: number): void {
    if ((this.bytes -= count) < 0) refuse();
  }

  spendLines(count: number): void {
    if ((this.lines -= count) < 0) refuse();
  }

  spendLinesOf(text: string): void {
    for (let start = 0; start < text.length; start = text.indexOf('\n', start) + 1 || text.length) this.spendLines(1);
  }
}

function refuse(): never {
  return fail('INVALID', `One import takes up to ${LIMIT_IN_WORDS} (unpacked), and this is more. Import it in parts.`);
}

export function requireFewBytes(sizes: readonly number[]): void {
  new Allowance().spendBytes(sizes.reduce((sum, size) => sum + size, 0));
}
