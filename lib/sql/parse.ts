import type { IToken } from 'chevrotain';
import { fail, GrantlineError } from '@/lib/evaluator/errors';
import type { ObjectRef } from '@/lib/evaluator/names';
import { qualifiedRef, START_DEFAULTS } from './defaults';
import { temporaryView } from './grammar/create';
import { question } from './grammar/grants';
import { select } from './grammar/queries';
import { parseBy, type Input, type Rule } from './grammar/rules';
import { statement } from './grammar/statement';
import { lostSemicolon, securable } from './grammar/terms';
import { codeTokensOf, spellingOf } from './lexer';
import { bindParameters, Parameters } from './parameters';
import { skippedOpening } from './skipped';
import { piecesOf, type Piece } from './splitter';
import type { LocatedStatement, Statement } from './statements';
import { isSyntaxError, Locator, syntaxError } from './syntax-error';

export const MAX_SCRIPT_BYTES = 20 * 1024 * 1024;
const MAX_QUESTION_LENGTH = 4096;

export type ParameterValues = Readonly<Record<string, string>>;

const MAGIC_CELL: Statement = {
  type: 'skipped',
  what: 'MAGIC cell',
  why: 'Its lines are comments here. Move any SQL in it to a cell of its own.',
};

/** A script's statements, one at a time. Throws nothing but a `SYNTAX` error with its position. */
export function* statementsOf(text: string, values?: ParameterValues): Generator<LocatedStatement> {
  if (text.length > MAX_SCRIPT_BYTES || new Blob([text]).size > MAX_SCRIPT_BYTES) {
    throw new GrantlineError('SYNTAX', 'A script is at most 20 MB. Split this one.', { line: 1, column: 1 });
  }
  const script = text.replace(/^\ufeff/, '');
  const locator = new Locator(script);
  const parameters = new Parameters(values);
  try {
    for (const piece of piecesOf(script)) {
      if ('magicOffset' in piece) {
        yield { statement: MAGIC_CELL, position: locator.at(piece.magicOffset) };
        continue;
      }
      const found = read(piece, script, parameters);
      if (found.type === 'widget') parameters.setDefault(found.name, found.value);
      yield { statement: found, position: locator.at((piece.tokens[0] as IToken).startOffset) };
    }
  } catch (error) {
    throw locator.locate(error);
  }
}

export function parseScript(text: string, values?: ParameterValues): LocatedStatement[] {
  return [...statementsOf(text, values)];
}

function read(piece: Piece, script: string, parameters: Parameters): Statement {
  const readBy = (start: Rule<[], Statement>): Statement => {
    if (piece.truncated)
      syntaxError('This statement has more than 1,000,000 words and signs.', piece.tokens[0]?.startOffset ?? 0);
    const input: Input = { script, ...piece, tokens: bindParameters(piece.tokens, parameters) };
    const found = parseBy(start, input);
    return input.refusal ?? found;
  };
  const opening = skippedOpening(piece.tokens);
  if (!opening) return readBy(statement);
  refuseHiddenStatement(piece, opening);
  const skipped: Statement = { type: 'skipped', what: opening };
  if (opening === 'SELECT' && piece.tokens.some(({ image }) => /information_schema/i.test(image))) {
    const why = "Only SELECT columns FROM information_schema.view WHERE column = 'value' AND ... LIMIT n is answered.";
    return attempt(() => readBy(select)) ?? { ...skipped, why };
  }
  return (opening.includes('TEMP') && attempt(() => readBy(temporaryView))) || skipped;
}

function attempt(readStatement: () => Statement): Statement | undefined {
  try {
    return readStatement();
  } catch (error) {
    if (isSyntaxError(error)) return undefined;
    throw error;
  }
}

/** A statement about access must not be skipped along with the one around or before it. */
function refuseHiddenStatement({ tokens, lastVerbOffset }: Piece, opening: string): void {
  if (opening === 'BEGIN' && lastVerbOffset >= 0) {
    syntaxError('Grantline does not run BEGIN ... END blocks. Move this statement out of its block.', lastVerbOffset);
  }
  const explained = spellingOf(tokens[0]) === 'EXPLAIN' ? 2 : 1;
  if (lastVerbOffset > (tokens[explained]?.startOffset ?? Infinity)) lostSemicolon(lastVerbOffset);
}

function parseFragment<Result>(start: Rule<[], Result>, script: string, example: string): Result {
  if (script.length > MAX_QUESTION_LENGTH) fail('SYNTAX', `That is too long. Write it like '${example}'.`);
  try {
    const tokens = bindParameters(codeTokensOf(script), new Parameters());
    const input: Input = { tokens, script, truncated: false, lastVerbOffset: -1 };
    const found = parseBy(start, input);
    return input.refusal ? fail(input.refusal.code, input.refusal.message) : found;
  } catch (error) {
    if (isSyntaxError(error)) fail('SYNTAX', `${error.message} Write it like '${example}'.`);
    throw error;
  }
}

/** Reads `TABLE c.s.t`. A short name is taken to be in `main.default`. */
export function parseSecurable(text: string): ObjectRef {
  return qualifiedRef(parseFragment(securable, text, 'TABLE catalog.schema.table'), START_DEFAULTS);
}

/** Reads `SELECT ON TABLE c.s.t`. The privilege is spelled as in SQL, and not checked. */
export function parseQuestion(text: string): { privilege: string; object: ObjectRef } {
  const { privilege, object } = parseFragment(question, text, 'SELECT ON TABLE catalog.schema.table');
  return { privilege, object: qualifiedRef(object, START_DEFAULTS) };
}
