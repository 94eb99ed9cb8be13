const LIST_FORMAT = new Intl.ListFormat('en-GB');
const MAX_LISTED = 5;

/** "a, b and c", cut short when it grows long. */
export function listInWords(items: readonly string[]): string {
  if (items.length <= MAX_LISTED + 1) return LIST_FORMAT.format(items);
  return LIST_FORMAT.format([...items.slice(0, MAX_LISTED), `${items.length - MAX_LISTED} more`]);
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** "1 table", "1,200 tables". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** For a sentence, whose reader's time zone is not known: "2030-01-31 17:00 UTC". */
export function minuteOf(time: number): string {
  return new Date(time).toISOString().replace(/T(\d\d:\d\d).*/, ' $1 UTC');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
