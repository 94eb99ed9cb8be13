import { EmbeddedActionsParser, EOF, tokenLabel, type IToken, type ParserMethod, type TokenType } from 'chevrotain';
import type { ErrorCode } from '@/lib/evaluator/errors';
import { endOf, fixedToken, spellingOf, VOCABULARY } from '../lexer';
import type { Piece } from '../splitter';
import type { StatementOf } from '../statements';
import { failExpecting } from './expected';

/*
 * The words in which the grammar is written, over chevrotain. No keyword is reserved, so each choice is gated on its
 * whole phrase, and the first that fits is taken.
 *
 * Chevrotain runs every rule once with dummy values to record its shape. Whatever looks into a value goes in `action`.
 */

/** The statement that is being read. */
export interface Input extends Piece {
  script: string;
  refusal?: StatementOf<'refused'>;
}

/** Keyed by the phrase that opens each alternative, longest first. The key '' is taken when no other fits. */
export type Alternatives<Result> = Record<string, () => Result>;

type RuleBody = (...args: unknown[]) => unknown;
const bodies = new Map<string, RuleBody>();
const phrases = new Map<string, string[]>();
const MAX_INDEX = 256;

function wordsOf(phrase: string): string[] {
  let words = phrases.get(phrase);
  if (!words) phrases.set(phrase, (words = phrase.match(/\S+/g) ?? []));
  return words;
}

class Grammar extends EmbeddedActionsParser {
  statement!: Input;
  private readonly rules = new Map<string, ParserMethod<unknown[], unknown>>();
  private readonly choiceIndexes = new Map<string, number>();
  private recorded = 0;

  constructor() {
    super(VOCABULARY, {
      maxLookahead: 1,
      errorMessageProvider: {
        buildMismatchTokenMessage: ({ expected }) => tokenLabel(expected),
        buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? '',
        buildEarlyExitMessage: () => 'more',
        buildNotAllInputParsedMessage: () => 'the end of the statement',
      },
    });
  }

  analyse(): void {
    for (const [name, body] of bodies) this.rules.set(name, this.RULE(name, body));
    this.performSelfAnalysis();
  }

  parse(name: string, statement: Input): unknown {
    this.statement = statement;
    // A copy, since chevrotain pads its input with end marks while it parses.
    this.input = [...statement.tokens];
    const result = this.ruleNamed(name).call(this);
    const [error] = this.errors;
    if (error) failExpecting(error.message, error.token, statement.tokens);
    return result;
  }

  call(name: string, args: unknown[]): unknown {
    return this.subrule(this.occurrence(), this.ruleNamed(name), { ARGS: args });
  }

  token(type: TokenType): IToken {
    return this.consume(this.occurrence(), type);
  }

  peek(ahead: number): IToken {
    return this.LA(ahead + 1);
  }

  act<Result>(work: () => Result): Result {
    return this.ACTION(work);
  }

  optional<Result>(key: string, GATE: () => boolean, DEF: () => Result): Result | undefined {
    return this.option(this.indexOf(`option ${key}`), { GATE, DEF });
  }

  repeat(key: string, GATE: () => boolean, DEF: () => void): void {
    this.many(this.indexOf(`many ${key}`), { GATE, DEF });
  }

  either<Result>(key: string, branches: { GATE: () => boolean; ALT: () => Result }[], expected: string): Result {
    return this.or(this.indexOf(`or ${key}`), { DEF: branches, IGNORE_AMBIGUITIES: true, ERR_MSG: expected }) as Result;
  }

  private ruleNamed(name: string): ParserMethod<unknown[], unknown> {
    return this.rules.get(name) as ParserMethod<unknown[], unknown>;
  }

  /** Tokens and subrules need numbers that differ within a rule only while it is recorded. */
  private occurrence(): number {
    return this.RECORDING_PHASE ? this.recorded++ % MAX_INDEX : 0;
  }

  /** A choice finds its lookahead by its number, so that must be the same each time. */
  private indexOf(key: string): number {
    if (!this.choiceIndexes.has(key)) this.choiceIndexes.set(key, this.choiceIndexes.size);
    return this.choiceIndexes.get(key) as number;
  }
}

const grammar = new Grammar();
let analysed = false;

export interface Rule<Args extends unknown[], Result> {
  (...args: Args): Result;
  ruleName: string;
}

/** While it is recorded, a rule gets no arguments. */
export function rule<Args extends unknown[], Result>(
  name: string,
  body: (...args: Args) => Result,
): Rule<Args, Result> {
  bodies.set(name, body as RuleBody);
  return Object.assign((...args: Args) => grammar.call(name, args) as Result, { ruleName: name });
}

/** Reads all of `input` by one rule. */
export function parseBy<Result>(start: Rule<[], Result>, input: Input): Result {
  if (!analysed) grammar.analyse();
  analysed = true;
  return grammar.parse(start.ruleName, input) as Result;
}

export const action = <Result>(work: () => Result): Result => grammar.act(work);
export const token = (type: TokenType): IToken => grammar.token(type);
export const input = (): Input => grammar.statement;
export const peek = (ahead = 0): IToken => grammar.peek(ahead);
export const atEnd = (ahead = 0): boolean => peek(ahead).tokenType === EOF;

export function at(phrase: string, ahead = 0): boolean {
  return wordsOf(phrase).every((word, index) => spellingOf(peek(ahead + index)) === word);
}

export function lengthOf(phrase: string): number {
  return wordsOf(phrase).length;
}

export function words(phrase: string): void {
  for (const word of wordsOf(phrase)) token(fixedToken(word));
}

/** `key` tells this from the rule's other optional parts. */
export function when<Result>(key: string, gate: () => boolean, read: () => Result): Result | undefined {
  return grammar.optional(key, gate, read);
}

/** What follows the phrase, if the phrase is there. */
export function after<Result>(phrase: string, read: () => Result, gate = (): boolean => true): Result | undefined {
  return when(
    phrase,
    () => at(phrase) && gate(),
    () => {
      words(phrase);
      return read();
    },
  );
}

export function flag(phrase: string, gate?: () => boolean): true | undefined {
  return after(phrase, () => true as const, gate);
}

export function repeat(key: string, gate: () => boolean, read: () => void): void {
  grammar.repeat(key, gate, read);
}

/** One or more, parted by commas. A rule may hold one such list. */
export function listOf<Item>(read: () => Item, separator = ','): Item[] {
  const items: Item[] = [];
  const readOne = (): void => void items.push(read());
  readOne();
  repeat(
    separator,
    () => at(separator),
    () => {
      words(separator);
      readOne();
    },
  );
  return items;
}

export function inBrackets<Result>(read: () => Result): Result {
  words('(');
  const result = read();
  words(')');
  return result;
}

/** `fits` can rule out a phrase that is there, as when its word is being used as a name. */
export function choose<Result>(
  alternatives: Alternatives<Result>,
  fits: (phrase: string) => boolean = () => true,
): Result {
  const keys = Object.keys(alternatives);
  const branches = keys.map((phrase) => ({
    GATE: () => phrase === '' || (at(phrase) && fits(phrase)),
    ALT: () => {
      words(phrase);
      return (alternatives[phrase] as () => Result)();
    },
  }));
  return grammar.either(keys.slice(0, 3).join(), branches, keys.join('|'));
}

/** Any number of these clauses, in any order. */
export function clauses(alternatives: Alternatives<unknown>): void {
  const keys = Object.keys(alternatives);
  repeat(
    keys.slice(0, 3).join(),
    () => keys.some((phrase) => at(phrase)),
    () => void choose(alternatives),
  );
}

/** The same alternative under several phrases. */
export function each<Phrase extends string, Result>(
  list: readonly Phrase[],
  read: (phrase: Phrase) => Result,
): Alternatives<Result> {
  return Object.fromEntries(list.map((phrase) => [phrase, () => read(phrase)]));
}

/** Lets the statement parse, and makes it fail when its turn comes. */
export function refuse(code: ErrorCode, message: string): void {
  action(() => (input().refusal ??= { type: 'refused', code, message }));
}

/** The script's text for these tokens, with the values of parameters filled in. */
export function textOf(tokens: readonly IToken[]): string {
  const { script } = input();
  return tokens
    .map((next, index) => {
      const previous = tokens[index - 1];
      return previous ? script.slice(endOf(previous), next.startOffset) + next.image : next.image;
    })
    .join('');
}
