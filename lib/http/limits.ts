import { fail } from '@/lib/evaluator/errors';

/** Room for a script of 20 MB once it is escaped. next.config.js has the same limit for server actions. */
const MAX_BODY_MB = 32;
export const MAX_STRANGER_BODY_KB = 64;
export const MAX_VALUES = 1_000_000;
export const MAX_LIST_LENGTH = 100_000;
export const MAX_DEPTH = 64;

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

export function requireSmallBody(bytes: number): void {
  if (bytes > MAX_BODY_MB * 2 ** 20) fail('INVALID', `The body is larger than the limit of ${MAX_BODY_MB} MB.`);
}

function failTooMany(): never {
  return fail('INVALID', `The body has more than the limit of ${MAX_VALUES.toLocaleString('en')} values.`);
}

/** Before parsing, which would take seconds and a gigabyte over a body of nothing but brackets. */
export function requireFewValues(json: Uint8Array): void {
  let values = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += Number(byte === BACKSLASH);
    else if ((byte === COMMA || byte === BRACKET || byte === BRACE) && ++values > MAX_VALUES) failTooMany();
  }
}

/** A server action's input can refer to one part many times, or to itself, so each visit counts. */
export function requireModestShape(input: unknown): void {
  let values = 0;
  function visit(value: unknown, depth: number): void {
    if (++values > MAX_VALUES) failTooMany();
    if (typeof value !== 'object' || value === null) return;
    if (depth > MAX_DEPTH) fail('INVALID', `The body is nested deeper than the limit of ${MAX_DEPTH} levels.`);
    const parts: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (parts.length > MAX_LIST_LENGTH) {
      fail('INVALID', `A list or object has more than the limit of ${MAX_LIST_LENGTH.toLocaleString('en')} entries.`);
    }
    for (const part of parts) visit(part, depth + 1);
  }
  visit(input, 1);
}
