import { fail } from '@/lib/evaluator/errors';

/** Longer than a cell with its formula, which may be cut between two pieces of a sheet. */
export const LONGEST_CELL = 10_000;

const ERROR_CELL = /<(?:\w+:)?c\s[^<>]{0,200}\bt="e"[^<>]{0,200}>/;
/** A cell's tag, its formula, and then at most an empty value. Some programs leave the computing to whoever opens it. */
const VALUELESS_FORMULA =
  /(<(?:\w+:)?c\b[^<>]{0,400}>)\s*<(?:\w+:)?f\b[^<>]{0,400}(?:\/>|>[^<]*<\/(?:\w+:)?f>)\s*(<(?:\w+:)?v\s*(?:\/>|><\/(?:\w+:)?v>))?\s*<\/(?:\w+:)?c>/g;

/** The library reads these as empty, which can mean a grant without an end or a group without members. */
export function refuseUnreadableCells(xml: string): void {
  const [error] = (xml.includes('t="e"') && ERROR_CELL.exec(xml)) || [];
  if (error) refuse(error, 'a spreadsheet error, such as #N/A. Correct or empty it');
  for (const [, tag = '', emptyValue] of xml.matchAll(VALUELESS_FORMULA)) {
    const givesEmptyText = emptyValue !== undefined && tag.includes('t="str"');
    if (!givesEmptyText)
      refuse(tag, 'a formula that was never computed. Open the workbook in a spreadsheet, and save it');
  }
}

function refuse(tag: string, what: string): never {
  const [, cell] = /\br="(\w+)"/.exec(tag) ?? [];
  return fail('INVALID', `${cell ? `Cell ${cell}` : 'A cell'} of a sheet holds ${what}.`);
}
