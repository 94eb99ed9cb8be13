import { createToken, Lexer, tokenMatcher, type IToken, type TokenType } from 'chevrotain';
import { KEYWORDS, wordSet } from './keywords';
import { syntaxError } from './syntax-error';

export const AnyToken = createToken({ name: 'AnyToken', pattern: Lexer.NA });
export const Name = createToken({ name: 'Name', label: 'a name', pattern: Lexer.NA, categories: AnyToken });
export const Text = createToken({ name: 'Text', label: 'text in quotes', pattern: Lexer.NA, categories: AnyToken });

/** Numbers are words too, since a name may start with a digit. */
export const Word = createToken({
  name: 'Word',
  pattern: /[\w\u00c0-\u167f\u1681-\u1fff\u3040-\ud7ff]+/,
  categories: Name,
});
/** A parameter's value, which stands for one name or one text and is never read as SQL. */
export const Bound = createToken({ name: 'Bound', pattern: Lexer.NA, categories: [Name, Text] });
export const Placeholder = createToken({ name: 'Placeholder', pattern: /\$\{[\w.-]+\}/, categories: AnyToken });
export const LineComment = createToken({ name: 'LineComment', pattern: /--[^\r\n]*/ });
const Space = createToken({ name: 'Space', pattern: /[\s\u200b]+/, group: Lexer.SKIPPED });
const Sign = createToken({ name: 'Sign', pattern: /[\u0000-\uffff]/, categories: AnyToken });

/** Where the token that opens at `start` ends: 0 if none opens there, -1 if it is never closed. */
type EndFinder = (text: string, start: number) => number;

/** These are scanned by loops, since a regular expression runs out of stack on millions of escapes. */
function enclosed(name: string, starts: string, findEnd: EndFinder, categories: TokenType[]): TokenType {
  return createToken({
    name,
    categories,
    line_breaks: true,
    start_chars_hint: [...starts],
    pattern: (text, start) => {
      const end = findEnd(text, start);
      if (end === 0) return null;
      return Object.assign([text.slice(start, end < 0 ? undefined : end)] as [string], { payload: end > 0 });
    },
  });
}

function quotedEnd(text: string, start: number, quotes: string, backslashes: boolean): number {
  const quote = text[start];
  if (!quote || !quotes.includes(quote)) return 0;
  for (let at = start + 1; at < text.length; at++) {
    if (backslashes && text[at] === '\\') at++;
    else if (text[at] === quote && text[++at] !== quote) return at;
  }
  return -1;
}

function dollarEnd(text: string, start: number): number {
  if (!text.startsWith('$$', start)) return 0;
  const close = text.indexOf('$$', start + 2);
  return close < 0 ? -1 : close + 2;
}

/** Block comments nest, as they do in Databricks. */
function commentEnd(text: string, start: number): number {
  if (!text.startsWith('/*', start)) return 0;
  for (let at = start + 2, depth = 1; at < text.length; at++) {
    const step = text.startsWith('*/', at) ? -1 : text.startsWith('/*', at) ? 1 : 0;
    if (step === 0) continue;
    at++;
    depth += step;
    if (depth === 0) return at + 1;
  }
  return -1;
}

function stringEnd(text: string, start: number): number {
  const raw = text[start] === 'r' || text[start] === 'R';
  return quotedEnd(text, raw ? start + 1 : start, `'"`, !raw);
}

export const QuotedName = enclosed('QuotedName', '`', (text, start) => quotedEnd(text, start, '`', false), [Name]);
export const QuotedText = enclosed('QuotedText', `'"rR`, stringEnd, [Text]);
export const DollarText = enclosed('DollarText', '$', dollarEnd, [Text]);
const BlockComment = enclosed('BlockComment', '/', commentEnd, []);

const FIXED_TOKENS: ReadonlyMap<string, TokenType> = new Map([
  ...KEYWORDS.map((word) => [word, createToken({ name: word, label: word, categories: Word })] as const),
  ...[...'(),.=*'].map(
    (sign, index) => [sign, createToken({ name: `Sign${index}`, label: `"${sign}"`, categories: Sign })] as const,
  ),
]);

const LEXED = [Space, LineComment, BlockComment, QuotedName, QuotedText, DollarText, Placeholder, Word, Sign];
export const VOCABULARY = [...LEXED, AnyToken, Name, Text, Bound, ...FIXED_TOKENS.values()];
const lexer = new Lexer(LEXED, { positionTracking: 'onlyOffset' });

/** The token type of a keyword or of a sign that the grammar uses. */
export function fixedToken(spelling: string): TokenType {
  const type = FIXED_TOKENS.get(spelling);
  if (!type) throw new Error(`${spelling} is not in the list of keywords.`);
  return type;
}

const WINDOW = 65_536;
/** A cut can change how this many tokens before it are read: `${name}` falls into three. */
const UNSURE_TOKENS = 3;

/** Every token but block comments. It lexes a window at a time, so that a long script's tokens are never all held. */
export function* tokensOf(text: string): Generator<IToken> {
  let start = 0;
  let size = WINDOW;
  while (start < text.length) {
    const isLast = start + size >= text.length;
    const { tokens } = lexer.tokenize(text.slice(start, start + size));
    const sure = isLast ? tokens.length : tokens.length - UNSURE_TOKENS;
    if (!isLast && sure <= 0) {
      size *= 2;
      continue;
    }
    for (const token of tokens.slice(0, sure)) {
      token.startOffset += start;
      if (token.payload === false) {
        syntaxError(
          `This ${token.tokenType === BlockComment ? 'comment' : 'quote'} is never closed.`,
          token.startOffset,
        );
      }
      if (token.tokenType !== BlockComment) yield classified(token);
    }
    start += tokens[sure]?.startOffset ?? size;
    size = WINDOW;
  }
}

function classified(token: IToken): IToken {
  const isPlain = token.tokenType === Word || token.tokenType === Sign;
  const spelling = isPlain ? token.image.toUpperCase() : '';
  token.payload = spelling;
  token.endOffset = token.startOffset + token.image.length - 1;
  const fixed = FIXED_TOKENS.get(spelling);
  if (fixed) {
    token.tokenType = fixed;
    token.tokenTypeIdx = fixed.tokenTypeIdx as number;
  }
  return token;
}

/** The tokens of a short text, without its comments. */
export function codeTokensOf(text: string): IToken[] {
  return [...tokensOf(text)].filter((token) => token.tokenType !== LineComment);
}

/** A bare word in upper case, or a sign. Empty for anything quoted or bound, which is never a keyword. */
export function spellingOf(token: IToken | undefined): string {
  return token?.tokenType === Bound ? '' : ((token?.payload as string | undefined) ?? '');
}

export function isA(token: IToken | undefined, type: TokenType): boolean {
  return token !== undefined && tokenMatcher(token, type);
}

/** The offset just past a token. */
export function endOf(token: IToken): number {
  return (token.endOffset as number) + 1;
}

/** Whether the tokens from `index` on spell these words and signs. */
export function spells(tokens: readonly IToken[], index: number, phrase: readonly string[]): boolean {
  return phrase.every((word, ahead) => spellingOf(tokens[index + ahead]) === word);
}

const BEFORE_OPERAND = wordSet('. , ( [ = < > + - / % | & ! SELECT WHERE AND OR ON BY AS WHEN FROM JOIN SET');

/** Whether a word after this token can only be a name, whatever it spells. */
export function expectsName(previous: IToken | undefined): boolean {
  return BEFORE_OPERAND.has(spellingOf(previous));
}
