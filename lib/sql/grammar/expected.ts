import type { IToken } from 'chevrotain';
import { distance } from 'fastest-levenshtein';
import { endOf, isA, spellingOf, Text, Word } from '../lexer';
import { missingParameter } from '../parameters';
import { syntaxError } from '../syntax-error';

const MAX_LISTED = 8;

/** The keyword that a mistyped word most likely meant. */
function nearKeyword(token: IToken | undefined, keywords: readonly string[]): string | undefined {
  const word = spellingOf(token);
  if (!isA(token, Word) || word.length < 3 || word.length > 30) return undefined;
  const scored = keywords.map((keyword) => ({ keyword, edits: distance(word, keyword.split(' ')[0] as string) }));
  return scored.filter(({ edits }) => edits <= (word.length > 3 ? 2 : 1)).sort((a, b) => a.edits - b.edits)[0]?.keyword;
}

/** `expected` is one description, or phrases parted by bars. The message says where, and never what stood there. */
export function failExpecting(expected: string, found: IToken, tokens: readonly IToken[]): never {
  const index = tokens.indexOf(found);
  const next = tokens[index + 1];
  if (found.image === ':' && next && isA(next, Word)) missingParameter(next.image, found, tokens);
  const options = expected.split('|').map((option) => option || 'a name');
  const last = tokens.at(-1);
  if (index < 0) syntaxError(`The statement ends too soon: expected ${listed(options)}.`, last ? endOf(last) : 0);
  return syntaxError(`Expected ${listed(options)} here.${hint(found, options)}`, found.startOffset);
}

function listed(options: readonly string[]): string {
  if (options.length > MAX_LISTED) return `${options.slice(0, MAX_LISTED).join(', ')} or the like`;
  return options.length > 1 ? `${options.slice(0, -1).join(', ')} or ${options.at(-1)}` : (options[0] as string);
}

function hint(found: IToken, options: readonly string[]): string {
  if (['@', '-', '.'].includes(found.image) || (isA(found, Text) && options.includes('a name'))) {
    return ' A name with special characters goes in backticks.';
  }
  if (['GRANT', 'REVOKE', 'CREATE', 'ALTER', 'DROP', 'SHOW', 'USE'].includes(spellingOf(found))) {
    return ' Is a semicolon missing before it?';
  }
  const meant = options.length > 1 ? nearKeyword(found, options) : undefined;
  return meant ? ` Did you mean ${meant}?` : '';
}
