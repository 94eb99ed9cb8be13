import type { IToken } from 'chevrotain';
import { KINDS } from '@/lib/evaluator/kinds';
import { LEGACY_PRIVILEGES, PRIVILEGES } from '@/lib/evaluator/privileges';
import { Blocks } from './blocks';
import { wordSet } from './keywords';
import { LineComment, spellingOf, tokensOf } from './lexer';

/** A statement that is read has at most this many; one that is skipped may have any number. */
const MAX_STATEMENT_TOKENS = 1_000_000;

/** The tokens of one statement. */
export interface Piece {
  tokens: IToken[];
  /** It has more tokens than were kept. */
  truncated: boolean;
  /** Where words that start a statement about access last appear in it: the sign of a lost semicolon. */
  lastVerbOffset: number;
}

/** A notebook cell that is written as `-- MAGIC` comments and holds code. */
export interface MagicCell {
  magicOffset: number;
}

const CELL_BREAK = /^--\s*COMMAND -{3,}\s*$/;
const MAGIC_LINE = /^--\s*MAGIC\s+(\S+)/;

const firstWords = (phrases: readonly string[]): string => phrases.map((phrase) => phrase.split(' ')[0]).join(' ');
const PRIVILEGE_WORDS = wordSet(firstWords([...PRIVILEGES, ...LEGACY_PRIVILEGES.keys()]));
const KIND_WORDS = wordSet(
  `${firstWords(KINDS)} OR DATABASE SERVER CREDENTIAL FOREIGN STREAMING USER GROUP WORKSPACE GOVERNED`,
);

/** Whether these words can hardly be anything but the start of a statement that Grantline reads. */
function startsAccessStatement(verb: IToken, next: IToken, third: IToken | undefined): boolean {
  switch (spellingOf(verb)) {
    case 'GRANT':
    case 'REVOKE':
    case 'DENY':
      return PRIVILEGE_WORDS.has(spellingOf(next).split('_', 1)[0] as string);
    case 'CREATE':
    case 'ALTER':
    case 'DROP':
    case 'UNDROP':
    case 'USE':
      return KIND_WORDS.has(spellingOf(next));
    case 'EXECUTE':
      return spellingOf(next) === 'IMMEDIATE';
    case 'SET':
    case 'UNSET':
      return spellingOf(next) === 'TAG' && spellingOf(third) === 'ON';
    case 'COMMENT':
      return spellingOf(next) === 'ON' && ['TABLE', 'VIEW', 'SCHEMA', 'CATALOG'].includes(spellingOf(third));
    case 'SHOW':
      return spellingOf(next) === 'GRANTS';
    default:
      return false;
  }
}

/** Collects one statement. It judges each token when the next arrives, since BEGIN and END depend on both neighbours. */
class PieceBuilder {
  private readonly piece: Piece = { tokens: [], truncated: false, lastVerbOffset: -1 };
  private readonly blocks = new Blocks();
  private previous: IToken | undefined;
  private pending: IToken | undefined;
  private compound = false;

  /** False if the token is the semicolon that ends the statement. */
  add(token: IToken): boolean {
    this.judgePending(token);
    if (token.image === ';' && !this.blocks.inCompound) return false;
    this.pending = token;
    if (this.piece.tokens.length < MAX_STATEMENT_TOKENS) this.piece.tokens.push(token);
    else this.piece.truncated = true;
    return true;
  }

  finish(): Piece[] {
    this.judgePending(undefined);
    this.blocks.close();
    return this.piece.tokens.length > 0 ? [this.piece] : [];
  }

  private judgePending(next: IToken | undefined): void {
    const { previous, pending: token } = this;
    if (!token) return;
    this.compound ||= this.allowsBlocks(token, next);
    this.blocks.step(previous, token, next, this.compound);
    if (previous && startsAccessStatement(previous, token, next)) this.piece.lastVerbOffset = previous.startOffset;
    this.previous = token;
    this.pending = undefined;
  }

  private allowsBlocks(token: IToken, next: IToken | undefined): boolean {
    const word = spellingOf(token);
    if (word === 'BEGIN') return !this.previous && spellingOf(next) !== 'TRANSACTION';
    return word === 'PROCEDURE' && ['CREATE', 'REPLACE'].includes(spellingOf(this.previous));
  }
}

/** Cuts a script into statements, at semicolons and at the breaks between a notebook's cells. */
export function* piecesOf(text: string): Generator<Piece | MagicCell> {
  let builder = new PieceBuilder();
  let inMagicCell = false;
  let atCellStart = true;
  for (const token of tokensOf(text)) {
    if (token.tokenType !== LineComment) {
      atCellStart = false;
      if (builder.add(token)) continue;
    } else if (CELL_BREAK.test(token.image)) {
      atCellStart = true;
      inMagicCell = false;
    } else {
      const magic: string | undefined = atCellStart && !inMagicCell ? MAGIC_LINE.exec(token.image)?.[1] : undefined;
      if (magic && !magic.startsWith('%md')) yield { magicOffset: token.startOffset };
      inMagicCell ||= magic !== undefined;
      continue;
    }
    yield* builder.finish();
    builder = new PieceBuilder();
  }
  yield* builder.finish();
}
