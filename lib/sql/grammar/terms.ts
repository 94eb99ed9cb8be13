import type { IToken } from 'chevrotain';
import type { Pair } from '@/lib/commands/details';
import { KINDS } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import { AnyToken, isA, Name, spellingOf, Text } from '../lexer';
import { nameParts, textValue, wholeName } from '../literals';
import { MAX_NESTING, syntaxError, TOO_DEEP } from '../syntax-error';
import {
  action,
  after,
  at,
  atEnd,
  choose,
  each,
  inBrackets,
  input,
  lengthOf,
  listOf,
  peek,
  refuse,
  repeat,
  rule,
  token,
  when,
  words,
} from './rules';

export const isName = (ahead = 0): boolean => isA(peek(ahead), Name);
export const isText = (ahead = 0): boolean => isA(peek(ahead), Text);

/** A principal, column, workspace or the like, whose name may hold periods. */
export const simpleName = rule('simpleName', (): string => {
  const found = token(Name);
  return action(() => wholeName(found));
});

export const dottedParts = rule('dottedParts', (): string[] => {
  const tokens = listOf(() => token(Name), '.');
  return action(() => tokens.flatMap(nameParts));
});

/** Commands take dotted names, in which a part that holds a period would turn into two. */
export function joined(parts: readonly string[], code: 'NOT_FOUND' | 'INVALID' = 'NOT_FOUND'): string {
  return action(() => {
    const part = parts.find((candidate) => candidate.includes('.'))?.slice(0, 255);
    const rule = 'A name cannot hold a period: put backticks around each part by itself.';
    if (part)
      refuse(code, code === 'INVALID' ? `'${part}' is not valid. ${rule}` : `Nothing is named '${part}'. ${rule}`);
    return parts.join('.');
  });
}

export const objectName = (): string => joined(dottedParts());
export const newName = (): string => joined(dottedParts(), 'INVALID');

/** Texts that stand side by side are one. */
export const text = rule('text', (): string => {
  const tokens = [token(Text)];
  repeat('text', isText, () => tokens.push(token(Text)));
  return action(() => tokens.map(textValue).join(''));
});

/** A tag's key or value, which may be quoted either way. */
export const label = rule('label', (): string => {
  const found = token(AnyToken);
  return action(() => {
    if (isA(found, Name)) return wholeName(found);
    return isA(found, Text)
      ? textValue(found)
      : syntaxError('Expected a name or text in quotes here.', found.startOffset);
  });
});

export const labels = rule('labels', (): string[] => inBrackets(() => listOf(label)));

export const tag = rule('tag', (): Pair => ({ key: label(), value: after('=', label) ?? '' }));
export const tags = rule('tags', (): Pair[] => inBrackets(() => listOf(tag)));

const SYNONYMS: Readonly<Record<string, string>> = {
  DATABASE: 'SCHEMA',
  SERVER: 'CONNECTION',
  'STREAMING TABLE': 'TABLE',
};
const KIND_PHRASES = [...KINDS.filter((kind) => kind !== 'METASTORE'), 'CREDENTIAL', ...Object.keys(SYNONYMS)];
const KIND_ALTERNATIVES = each(KIND_PHRASES, (phrase) => SYNONYMS[phrase] ?? phrase);

export const kindWord = rule('kindWord', (): string => choose(KIND_ALTERNATIVES));

/** In `ON share TO analysts`, the word is a table's name. */
function isKindPhrase(phrase: string): boolean {
  const next = lengthOf(phrase);
  if (at('.', next)) return false;
  if (next > 1 || ['TABLE', 'VIEW', 'SCHEMA', 'CATALOG'].includes(phrase)) return true;
  const endsHere = (ahead: number): boolean => atEnd(ahead) || at('TO', ahead) || at('FROM', ahead) || at('IS', ahead);
  return !atEnd(next) && (!endsHere(next) || endsHere(next + 1) || at('.', next + 1));
}

/** The kind, where leaving it out means TABLE. */
export const optionalKind = rule('optionalKind', (): string => {
  const isThere = (): boolean => KIND_PHRASES.some((phrase) => at(phrase) && isKindPhrase(phrase));
  return when('kind', isThere, kindWord) ?? 'TABLE';
});

export const METASTORE: ObjectRef = { kind: 'METASTORE', name: '' };

export const securable = rule('securable', (): ObjectRef => {
  return choose(
    { METASTORE: () => METASTORE, '': () => ({ kind: optionalKind(), name: objectName() }) },
    () => !at('.', 1),
  );
});

/** Passes over tokens, brackets and all, up to `stop` or to the bracket that closes around them. */
export const tokensUntil = rule('tokensUntil', (stop: () => boolean): IToken[] => {
  const tokens: IToken[] = [];
  let brackets = 0;
  let angles = 0;
  const continues = (): boolean => !atEnd() && (brackets > 0 || (!at(')') && (angles > 0 || !stop())));
  repeat('tokens', continues, () => {
    const next = token(AnyToken);
    const sign = spellingOf(next);
    if (sign === '(' || sign === ')') brackets += sign === '(' ? 1 : -1;
    else if (sign === '<' && ['ARRAY', 'MAP', 'STRUCT'].includes(spellingOf(tokens.at(-1)))) angles++;
    else if (sign === '>' && angles > 0) angles--;
    if (angles > MAX_NESTING) syntaxError(TOO_DEEP, next.startOffset);
    tokens.push(next);
  });
  return tokens;
});

export function skipBrackets(): void {
  inBrackets(() => tokensUntil(() => false));
}

/** Passes over words that Grantline does not read, but never over a statement whose semicolon was lost. */
export const freeText = rule('freeText', (stop: () => boolean): IToken[] => {
  const tokens = tokensUntil(stop);
  action(() => {
    const { lastVerbOffset } = input();
    if (tokens.some(({ startOffset }) => startOffset === lastVerbOffset)) lostSemicolon(lastVerbOffset);
  });
  return tokens;
});

export const restOfStatement = (): IToken[] => freeText(() => false);

export function lostSemicolon(offset: number): never {
  return syntaxError('Another statement seems to start here. Is a semicolon missing before it?', offset);
}

/** `(key 'value', ...)`. A value that is not plain text, such as `secret(...)`, is left out. */
export const options = rule('options', (): Pair[] => {
  const entries = inBrackets(() => listOf(() => tokensUntil(() => at(','))));
  return action(() =>
    entries.flatMap((entry) => {
      const value = entry.at(-1);
      const key = entry.slice(0, entry.at(-2)?.image === '=' ? -2 : -1);
      const isKey = key.length > 0 && key.every((part, index) => index % 2 === 0 || part.image === '.');
      if (!isKey || !value || !(isA(value, Text) || isA(value, Name))) return [];
      const said = (part: IToken): string => (isA(part, Text) ? textValue(part) : wholeName(part));
      return [{ key: key.map(said).join('').toLowerCase(), value: said(value) }];
    }),
  );
});

/** `(STORAGE CREDENTIAL n)`, after WITH. */
export const credential = rule('credential', (): string =>
  inBrackets(() => {
    choose({ 'STORAGE CREDENTIAL': () => null, 'SERVICE CREDENTIAL': () => null, CREDENTIAL: () => null });
    return objectName();
  }),
);

/** The tokens that `read` takes. */
export function taken(read: () => unknown): IToken[] {
  const first = action(() => peek());
  read();
  return action(() => {
    let count = 0;
    while (count < input().tokens.length && peek(-count) !== first) count++;
    return Array.from({ length: count }, (_, index) => peek(index - count));
  });
}

export function ifNotExists(): true | undefined {
  return after('IF NOT', () => {
    words('EXISTS');
    return true as const;
  });
}

/** Leaves out what is undefined, so that equal statements have equal keys. */
export function defined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
