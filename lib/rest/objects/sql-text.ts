/** Takes apart stored SQL, which the API gives in fields. What a body reads is never decided here. */
import type { IToken } from 'chevrotain';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { codeTokensOf, DollarText, endOf, isA, Name, spellingOf } from '@/lib/sql/lexer';
import { textValue, wholeName } from '@/lib/sql/literals';

/** An import or a form may have stored text that does not lex. */
function tokensIn(text: string): IToken[] {
  try {
    return codeTokensOf(text);
  } catch (error) {
    if (isGrantlineError(error)) return [];
    throw error;
  }
}

/** The first token from `start` on that is one of these words or signs and is in no bracket; or else the end. */
function indexOf(tokens: readonly IToken[], start: number, words: readonly string[]): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    const word = spellingOf(tokens[at]);
    if (depth === 0 && words.includes(word)) return at;
    const opensType = word === '<' && ['ARRAY', 'MAP', 'STRUCT'].includes(spellingOf(tokens[at - 1]));
    if (word === '(' || opensType) depth++;
    if ((word === ')' || word === '>') && depth > 0) depth--;
  }
  return tokens.length;
}

/** The items of the list whose bracket opens at `open`. */
function listAt(tokens: readonly IToken[], open: number): { items: IToken[][]; end: number } {
  const items: IToken[][] = [];
  let end = open;
  while (end < tokens.length && spellingOf(tokens[end]) !== ')') {
    const start = end + 1;
    end = indexOf(tokens, start, [',', ')']);
    if (end > start) items.push(tokens.slice(start, end));
  }
  return { items, end };
}

function textOf(text: string, tokens: readonly IToken[]): string {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last ? text.slice(first.startOffset, endOf(last)) : '';
}

/** A row filter, `f ON (a)`, or a mask, `f USING COLUMNS (a)`. The name is empty where it is withheld. */
export function callIn(text: string): { name: string; columns: string[] } {
  const tokens = tokensIn(text);
  const nameEnd = isA(tokens[0], Name) ? indexOf(tokens, 1, ['ON', 'USING', '(']) : 0;
  return {
    name: tokens.slice(0, nameEnd).map(wholeName).join(''),
    columns: listAt(tokens, indexOf(tokens, 0, ['('])).items.map((item) => item.map(wholeName).join('')),
  };
}

export interface RoutineParts {
  parameters: { name: string; type: string }[];
  returns?: string;
  /** Unless it is SQL. */
  language?: string;
  body: string;
}

const BODY_OPENINGS = ['RETURN', 'AS', 'BEGIN'];
const CLAUSE_OPENINGS = [
  'LANGUAGE',
  'DEFAULT',
  'PARAMETER',
  'HANDLER',
  'ENVIRONMENT',
  'DETERMINISTIC',
  'NOT',
  'CONTAINS',
  'READS',
  'MODIFIES',
];

export function routineIn(definition: string): RoutineParts {
  const tokens = tokensIn(definition);
  if (spellingOf(tokens[0]) !== '(') return { parameters: [], body: definition };
  const { items, end } = listAt(tokens, 0);
  const opening = indexOf(tokens, end + 1, BODY_OPENINGS);
  const clauses = tokens.slice(end + 1, opening);
  const returns = clauses.slice(indexOf(clauses, 0, ['RETURNS']) + 1);
  const language = clauses[indexOf(clauses, 0, ['LANGUAGE']) + 1];
  const body = tokens.slice(spellingOf(tokens[opening]) === 'BEGIN' ? opening : opening + 1);
  const quoted = spellingOf(tokens[opening]) === 'AS' && isA(body[0], DollarText) ? body[0] : undefined;
  return {
    parameters: items.map((item) => {
      const hasMode = item.length > 2 && ['IN', 'OUT', 'INOUT'].includes(spellingOf(item[0]));
      const [name, ...rest] = item.slice(hasMode ? 1 : 0);
      const type = rest.slice(0, indexOf(rest, 0, ['DEFAULT', 'COMMENT']));
      return { name: wholeName(name as IToken), type: textOf(definition, type) };
    }),
    returns: textOf(definition, returns.slice(0, indexOf(returns, 0, CLAUSE_OPENINGS))) || undefined,
    language: spellingOf(language) === 'SQL' ? undefined : language?.image,
    body: quoted ? textValue(quoted) : textOf(definition, body),
  };
}
