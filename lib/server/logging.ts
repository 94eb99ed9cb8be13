import type { Writable } from 'node:stream';
import { format } from 'node:util';
import { pino, type Logger } from 'pino';
import { exchanges } from '@/lib/exchange';
import type { Settings } from './settings';

/** Lines are dropped while so much waits for a reader, who must not be able to stop the server. */
const MAX_UNREAD_BYTES = 8 * 2 ** 20;
const MAX_CAUSES = 5;

/** Tokens and one-time links, webhook keys, a secret in a query string, and the password of an address. */
const SECRET_SHAPES =
  /(?:glt_)?[0-9a-f]{64}|whsec_[\w+/=]+|(?<=[?&](?:token|code|state)=)[^&\s"\\]+|(?<=:\/\/[^\s"\\/:@]{0,255}:)[^\s"\\/]+(?=@)/g;

/** No other field is kept, since a library's error may carry a whole request or reply. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, code, stack, cause } = error as NodeJS.ErrnoException;
  const hasCause = cause !== undefined && depth < MAX_CAUSES;
  return { type: name, message, code, stack, cause: hasCause ? describeError(cause, depth + 1) : undefined };
}

/** JSON lines. Nothing logs a secret on purpose, and what looks like one in an error's text is masked. */
export function createLog(level: Settings['logLevel'], output: Writable & { isTTY?: boolean }): Logger {
  // Whoever read the log has gone.
  output.on('error', () => {});
  return pino(
    {
      // In a terminal, a line for each request would scroll the address and the first link away.
      level: level ?? (output.isTTY ? 'warn' : 'info'),
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      mixin: () => ({ ...exchanges.getStore() }),
    },
    {
      write(line) {
        if (output.writableLength < MAX_UNREAD_BYTES) output.write(line.replace(SECRET_SHAPES, '[secret]'));
      },
    },
  );
}

/** Next and other libraries report through the console. Gives the function that hands it back. */
export function captureConsole(logger: Logger): () => void {
  const { error, warn } = console;
  console.error = (...parts: unknown[]) => logger.error(format(...parts));
  console.warn = (...parts: unknown[]) => logger.warn(format(...parts));
  return () => Object.assign(console, { error, warn });
}
