import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { GrantlineError } from '@/lib/evaluator/errors';

/** UTF-8, or UTF-16 with its byte order mark. Every line of the result ends in a line feed alone. */
export function textOf(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8').replace(/\r\n?/g, '\n');
}

/** A name whose letters were lost in decoding would become another principal or object. */
export function requireReadable(text: string, firstLine: number): void {
  const at = text.search(/[\0\uFFFD]/);
  if (at < 0) return;
  throw new GrantlineError(
    'INVALID',
    'This is not text in UTF-8. Save it as UTF-8; from a workbook, as .xlsx without a password or as "CSV UTF-8".',
    {
      line: firstLine + text.slice(0, at).split('\n').length - 1,
    },
  );
}
