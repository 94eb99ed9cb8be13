import { isGrantlineError } from '@/lib/evaluator/errors';

/** A command whose answer is no sets `process.exitCode = EXIT.no`; anything that it throws gives `EXIT.error`. */
export const EXIT = { yes: 0, no: 1, error: 2 } as const;

/** The value with `--json`, and otherwise the lines. */
export function print({ json }: { json?: boolean }, value: unknown, lines: () => readonly string[]): void {
  const printed = json ? [JSON.stringify(value, null, 2)] : lines().map(harmless);
  if (printed.length > 0) console.log(printed.join('\n'));
}

export function printError(error: unknown): void {
  if (!isGrantlineError(error)) return console.error(error);
  const { code, message, position, cause } = error;
  const place = position ? ` (line ${position.line}${position.column ? `, column ${position.column}` : ''})` : '';
  console.error(harmless(`${code}: ${message}${place}`));
  if (cause instanceof Error) console.error(harmless(cause.message.trim()));
}

/** Comments and reasons are users' text, which must not steer the terminal. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
