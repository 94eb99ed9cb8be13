import { formatCount, listInWords } from '@/lib/evaluator/words';

export { counted, formatCount } from '@/lib/evaluator/words';

/** "MATERIALIZED VIEW" as "Materialized view". */
export function sentenceCase(keyword: string): string {
  return keyword.charAt(0).toUpperCase() + keyword.slice(1).toLowerCase();
}

/** "ana, bo and 12 more". */
export function someNames(names: readonly string[], total: number): string {
  return listInWords(total > names.length ? [...names, `${formatCount(total - names.length)} more`] : names);
}

/** The last part of a full, dotted name. */
export function ownName(fullName: string): string {
  return fullName.slice(fullName.lastIndexOf('.') + 1);
}
