import { GrantlineError, type Position } from '@/lib/evaluator/errors';

export const MAX_NESTING = 200;
export const TOO_DEEP = `This is nested more than ${MAX_NESTING} deep.`;

/** A syntax error at an offset. Its message never quotes the script, which may hold a secret. */
class Misreading extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

export function syntaxError(message: string, offset: number): never {
  throw new Misreading(message, offset);
}

export function isSyntaxError(error: unknown): error is Misreading {
  return error instanceof Misreading;
}

/** For text that was cut from a script: its errors point at where it stood. */
export function blaming<Result>(offset: number, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw isSyntaxError(error) ? new Misreading(error.message, offset) : error;
  }
}

/** Turns offsets, asked for in rising order, into lines and columns in one pass over the text. */
export class Locator {
  private offset = 0;
  private line = 1;
  private lineStart = 0;

  constructor(private readonly text: string) {}

  at(target: number): Required<Position> {
    for (; this.offset < target; this.offset++) {
      const character = this.text[this.offset];
      if (character === '\n' || (character === '\r' && this.text[this.offset + 1] !== '\n')) {
        this.line++;
        this.lineStart = this.offset + 1;
      }
    }
    return { line: this.line, column: target - this.lineStart + 1 };
  }

  /** The error as callers should get it. */
  locate(error: unknown): unknown {
    return isSyntaxError(error) ? new GrantlineError('SYNTAX', error.message, this.at(error.offset)) : error;
  }
}
