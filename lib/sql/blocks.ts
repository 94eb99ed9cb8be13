import type { IToken } from 'chevrotain';
import { wordSet } from './keywords';
import { expectsName, isA, Name, spellingOf } from './lexer';
import { MAX_NESTING, syntaxError, TOO_DEEP } from './syntax-error';

const OPENER_OF: Readonly<Record<string, string>> = { ')': '(', ']': '[' };
const LOOP_ENDINGS = wordSet('IF WHILE LOOP REPEAT FOR');
const AFTER_COLUMN = wordSet('FROM AS IS AND OR THEN ELSE WHEN');

/** Follows what is open in a statement: brackets, `CASE ... END` and `BEGIN ... END`. */
export class Blocks {
  private readonly open: IToken[] = [];
  private begun = 0;

  /** Inside `BEGIN ... END`, where a semicolon does not end the statement. */
  get inCompound(): boolean {
    return this.begun > 0;
  }

  /** `compound` says whether the statement is of a kind that can hold a `BEGIN`. */
  step(previous: IToken | undefined, token: IToken, next: IToken | undefined, compound: boolean): void {
    const word = spellingOf(token);
    if (word === '(' || word === '[') this.push(token);
    else if (word === ')' || word === ']') this.closeBracket(token);
    else if (word === 'CASE' && !['END', '.', 'AS'].includes(spellingOf(previous))) this.push(token);
    else if (word === 'BEGIN' && compound && this.opensBlock(previous, next)) this.push(token);
    else if (word === 'END' && !expectsName(previous)) this.end(next);
  }

  /** Ends the statement. */
  close(): void {
    this.dropCases();
    const token = this.open.pop();
    if (!token) return;
    const message = spellingOf(token) === 'BEGIN' ? 'This BEGIN has no END.' : 'This bracket is never closed.';
    syntaxError(message, token.startOffset);
  }

  private get innermost(): string {
    return spellingOf(this.open.at(-1));
  }

  private push(token: IToken): void {
    if (this.open.push(token) > MAX_NESTING) syntaxError(TOO_DEEP, token.startOffset);
    if (spellingOf(token) === 'BEGIN') this.begun++;
  }

  private closeBracket(token: IToken): void {
    this.dropCases();
    if (this.innermost !== OPENER_OF[token.image]) syntaxError('This bracket closes nothing.', token.startOffset);
    this.open.pop();
  }

  /** A CASE that no END closed was a column's name. */
  private dropCases(): void {
    while (this.innermost === 'CASE') this.open.pop();
  }

  private opensBlock(previous: IToken | undefined, next: IToken | undefined): boolean {
    if (this.innermost === '(' || this.innermost === '[') return false;
    if (!isA(next, Name) || AFTER_COLUMN.has(spellingOf(next))) return false;
    return !this.inCompound || !expectsName(previous);
  }

  private end(next: IToken | undefined): void {
    if (this.innermost === 'CASE') this.open.pop();
    else if (this.innermost === 'BEGIN' && !LOOP_ENDINGS.has(spellingOf(next))) {
      this.open.pop();
      this.begun--;
    }
  }
}
