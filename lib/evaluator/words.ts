const LIST_FORMAT = new Intl.ListFormat('en-GB');
const MAX_LISTED = 5;

/** "a, b and c", cut short when it grows long. */
export function listInWords(items: readonly string[]): string {
  if (items.length <= MAX_LISTED + 1) return LIST_FORMAT.format(items);
  return LIST_FORMAT.format([...items.slice(0, MAX_LISTED), `${items.length - MAX_LISTED} more`]);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
