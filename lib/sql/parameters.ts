import type { IToken, TokenType } from 'chevrotain';
import { quoteName } from '@/lib/evaluator/names';
import {
  Bound,
  DollarText,
  endOf,
  isA,
  Name,
  Placeholder,
  QuotedName,
  QuotedText,
  spellingOf,
  spells,
  Word,
} from './lexer';
import { inBackticks, partsOfValue, quoteText, textValue } from './literals';
import { syntaxError } from './syntax-error';

const PLACEHOLDERS = /\$\{([\w.-]+)\}/g;
/** In characters, for a whole script: a short one that repeats a long value must not grow without bound. */
const MAX_SUBSTITUTED = 20_000_000;

/** The values that a script was given, and the defaults of the widgets that it has made so far. */
export class Parameters {
  private readonly values: Map<string, string>;
  private substituted = 0;

  constructor(given: Readonly<Record<string, string>> = {}) {
    this.values = new Map(Object.entries(given));
  }

  setDefault(name: string, value: string): void {
    if (!this.values.has(name)) this.values.set(name, value);
  }

  take(name: string, offset: number): string | undefined {
    const value = this.values.get(name);
    this.substituted += value?.length ?? 0;
    if (this.substituted > MAX_SUBSTITUTED)
      syntaxError('With its parameters filled in, the script is too long.', offset);
    return value;
  }
}

/** Names the parameter, unless it stands among options, where it may be a piece of a password. */
export function missingParameter(name: string, at: IToken, tokens: readonly IToken[]): never {
  const amongOptions = tokens.some(
    (token) => token.startOffset < at.startOffset && ['OPTIONS', 'CONNECTION'].includes(spellingOf(token)),
  );
  const subject = amongOptions ? 'A parameter here' : `The parameter '${name.slice(0, 255)}'`;
  return syntaxError(`${subject} has no value. Pass one, or give it a CREATE WIDGET default.`, at.startOffset);
}

/**
 * Puts values in the place of `${name}`, `:name` and `IDENTIFIER(...)`. It works on tokens, after the script is split,
 * so a value is only ever one name or one text. Each new token's image is that value as safely quoted SQL.
 */
export function bindParameters(tokens: readonly IToken[], parameters: Parameters): IToken[] {
  const bound: IToken[] = [];
  for (let index = 0; index < tokens.length;) {
    const binding = new Binding(tokens, index, parameters);
    bound.push(binding.read());
    index = binding.next;
  }
  return bound;
}

/** Reads one token, or the few that make up one use of a parameter. */
class Binding {
  next: number;
  private readonly first: IToken;

  constructor(
    private readonly tokens: readonly IToken[],
    private readonly start: number,
    private readonly parameters: Parameters,
  ) {
    this.first = tokens[start] as IToken;
    this.next = start;
  }

  read(): IToken {
    const token = this.identifierClause() ?? this.template() ?? this.marker();
    if (token) return token;
    this.next = this.start + 1;
    return this.filledIn(this.first);
  }

  /** Left alone when its argument is not constant: the body that holds it is then refused. */
  private identifierClause(): IToken | undefined {
    if (!spells(this.tokens, this.start, ['IDENTIFIER', '('])) return undefined;
    const concat = spells(this.tokens, this.start + 2, ['CONCAT', '(']);
    let value = '';
    let at = this.start + (concat ? 4 : 2);
    for (let token = this.tokens[at]; token && token.image !== ')'; token = this.tokens[++at]) {
      if (token.tokenType === QuotedText) value += textValue(this.filledIn(token));
      else if (token.tokenType === Placeholder) value += this.required(token.image.slice(2, -1), token);
      else if (token.image === ':' && this.tokens[at + 1])
        value += this.required(this.tokens[++at]?.image ?? '', token);
      else if (token.image !== (concat ? ',' : '|')) return undefined;
    }
    if (at === this.start + 2 || (concat && spellingOf(this.tokens[++at]) !== ')')) return undefined;
    this.next = at + 1;
    return this.name(value);
  }

  /** A bare name such as `sales_${env}`. */
  private template(): IToken | undefined {
    let value = '';
    let hasPlaceholder = false;
    for (this.next = this.start; this.next === this.start || this.touchesPrevious(this.next); this.next++) {
      const token = this.tokens[this.next] as IToken;
      if (token.tokenType === Placeholder) {
        hasPlaceholder = true;
        value += this.required(token.image.slice(2, -1), token);
      } else if (isA(token, Word)) value += token.image;
      else break;
    }
    return hasPlaceholder ? this.name(value) : undefined;
  }

  /** A colon that follows a name or another colon is a path, a cast or a label. */
  private marker(): IToken | undefined {
    const [before, word, after] = [-1, 1, 2].map((ahead) => this.tokens[this.start + ahead]);
    if (this.first.image !== ':' || !word || !isA(word, Word) || !this.touchesPrevious(this.start + 1))
      return undefined;
    const continues = isA(before, Name) || [':', ')', ']'].includes(spellingOf(before));
    if (continues && this.touchesPrevious(this.start)) return undefined;
    const value = this.parameters.take(word.image, word.startOffset);
    if (value === undefined) return undefined;
    this.next = this.start + 2;
    const isName = ['FROM', 'JOIN', '.'].includes(spellingOf(before)) || spellingOf(after) === '.';
    return isName ? this.name(value) : this.token(Bound, quoteText(value), value);
  }

  /** A quoted token, with the placeholders inside it filled in. */
  private filledIn(token: IToken): IToken {
    if (!token.image.includes('${')) return token;
    const fill = (text: string, quote: (value: string) => string): string =>
      text.replace(PLACEHOLDERS, (_, name: string) => quote(this.required(name, token)));
    switch (token.tokenType) {
      case QuotedName:
        return { ...token, image: fill(token.image, (value) => inBackticks(value).slice(1, -1)) };
      case DollarText:
        return {
          ...token,
          image: token.image.replace(PLACEHOLDERS, (whole, name: string) => this.inBody(name) ?? whole),
        };
      case QuotedText: {
        if (/^r/i.test(token.image)) return { ...token, image: quoteText(fill(textValue(token), String)) };
        const escaped = (value: string): string => quoteText(value).slice(1, -1).replaceAll('"', '\\"');
        // Escapes are matched too, so that a backslash before a placeholder cannot undo the value's own.
        return { ...token, image: token.image.replace(/\\[^]|\$\{[\w.-]+\}/g, (found) => fill(found, escaped)) };
      }
      default:
        return token;
    }
  }

  /** `$$` text has no escapes, and may be Python whose own `${...}` is not ours to fill. */
  private inBody(name: string): string | undefined {
    const value = this.parameters.take(name, this.first.startOffset);
    if (value === undefined || !/[$\r\n]/.test(value)) return value;
    return syntaxError(
      'A value used between $$ and $$ cannot hold a dollar sign or a line break.',
      this.first.startOffset,
    );
  }

  private required(name: string, at: IToken): string {
    return this.parameters.take(name, at.startOffset) ?? missingParameter(name, at, this.tokens);
  }

  private touchesPrevious(index: number): boolean {
    const previous = this.tokens[index - 1];
    return previous !== undefined && endOf(previous) === this.tokens[index]?.startOffset;
  }

  private name(value: string): IToken {
    const isNumber = /^\d+(\.\d+)?$/.test(value);
    return this.token(Bound, isNumber ? value : partsOfValue(value).map(quoteName).join('.'), value);
  }

  private token(tokenType: TokenType, image: string, payload: string): IToken {
    const { endOffset } = this.tokens[this.next - 1] ?? this.first;
    return { ...this.first, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx as number, image, payload, endOffset };
  }
}
