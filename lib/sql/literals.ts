import type { IToken } from 'chevrotain';
import { Bound, DollarText, QuotedName } from './lexer';

const ESCAPES: Readonly<Record<string, string>> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};

/** What a token of text says. */
export function textValue({ tokenType, image, payload }: IToken): string {
  if (tokenType === Bound) return payload as string;
  if (tokenType === DollarText) return image.slice(2, -2);
  if (/^r/i.test(image)) return image.slice(2, -1);
  const escape = image.startsWith('"') ? /\\(u[\da-fA-F]{4}|[^])|""/g : /\\(u[\da-fA-F]{4}|[^])|''/g;
  return image.slice(1, -1).replace(escape, (match, escaped?: string) => {
    if (escaped === undefined) return match.charAt(0);
    return escaped.length > 1 ? String.fromCharCode(parseInt(escaped.slice(1), 16)) : (ESCAPES[escaped] ?? escaped);
  });
}

/** The brace of `${` is escaped too, or the text would name a parameter when it is read again. */
export function quoteText(text: string): string {
  return `'${text
    .replace(/[\\']|(?<=\$)\{/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replaceAll('\r', '\\r')}'`;
}

export function inBackticks(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

function withoutBackticks(quoted: string): string {
  return quoted.slice(1, -1).replaceAll('``', '`');
}

/** A parameter's value is cut at the periods outside backticks. */
export function partsOfValue(value: string): string[] {
  const parts: string[] = [];
  let start = 0;
  let quoted = false;
  for (let at = 0; at <= value.length; at++) {
    if (value[at] === '`') quoted = !quoted;
    if (at < value.length && (quoted || value[at] !== '.')) continue;
    const part = value.slice(start, at);
    parts.push(/^`[^]*`$/.test(part) ? withoutBackticks(part) : part);
    start = at + 1;
  }
  return parts;
}

/** The parts of a dotted name that this token gives: one, unless it is a parameter's value. */
export function nameParts(token: IToken): string[] {
  if (token.tokenType === Bound) return partsOfValue(token.payload as string);
  return [token.tokenType === QuotedName ? withoutBackticks(token.image) : token.image];
}

/** A name that has no parts, such as a principal's or a column's. */
export function wholeName(token: IToken): string {
  return nameParts(token).join('.');
}
