export const SEARCH_FIELDS = ['name', 'comment', 'tag', 'column', 'columnComment', 'columnTag'] as const;
export type SearchField = (typeof SEARCH_FIELDS)[number];

const MAX_WORD_LENGTH = 64;

/** The distinct runs of letters and digits, in lower case. A long one is cut short, in a query as in the index. */
export function wordsOf(text: string): string[] {
  const words =
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...new Set(words.map(shortened))];
}

function shortened(word: string): string {
  return word.length > MAX_WORD_LENGTH ? [...word].slice(0, MAX_WORD_LENGTH).join('') : word;
}
