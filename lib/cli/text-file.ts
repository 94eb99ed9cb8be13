import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { fail } from '@/lib/evaluator/errors';
import { requireReadable, textOf } from '@/lib/files/text';

/** The text of a file or pipe. No more than the limit is ever read. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: maxBytes })).catch((error: Error) =>
    fail('INVALID', `${path} cannot be read: ${error.message}`),
  );
  if (bytes.length > maxBytes) fail('INVALID', `${path} is larger than the limit of ${maxBytes / 2 ** 20} MB.`);
  const text = textOf(bytes);
  requireReadable(text, 1);
  return text;
}
