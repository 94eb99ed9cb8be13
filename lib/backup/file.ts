// A backup is gzipped JSON Lines: a header, batches of rows, and last the SHA-256 of the lines before.
import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { open, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline as pipe, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { fail, isGrantlineError } from '@/lib/evaluator/errors';
import type { Row } from '@/lib/store/db';

/** Whatever else changes, every version's header begins with these two. */
const anyHeader = z.looseObject({ format: z.literal('grantline-backup'), version: z.string() });

export const headerSchema = anyHeader.extend({
  madeAt: z.int(),
  revision: z.int(),
  hash: z.string(),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.object({ name: z.string(), type: z.string() })) })),
  /** Without it, the sessions and webhooks among the rows are of no use. */
  secret: z.string().nullable(),
});
export type BackupHeader = z.output<typeof headerSchema>;

export interface Batch {
  table: string;
  rows: Row[];
}

/** The file appears under its name only once it is whole and on disk. It replaces nothing but another backup. */
export async function writeBackupFile(
  path: string,
  header: BackupHeader,
  batches: AsyncIterable<Batch>,
): Promise<void> {
  await requireReplaceable(path);
  const unfinished = `${path}.${randomUUID()}.unfinished`;
  try {
    await pipeline(
      Readable.from(sealed(header, batches), { objectMode: false }),
      createGzip({ level: 3 }),
      createWriteStream(unfinished, { flags: 'wx', mode: 0o600, flush: true }),
    );
    await rename(unfinished, path);
    const folder = await open(dirname(path));
    await folder.sync().finally(() => folder.close());
  } catch (error) {
    await rm(unfinished, { force: true });
    if (isGrantlineError(error)) throw error;
    fail('INVALID', `${path} cannot be written: ${(error as Error).message}`);
  }
}

async function* sealed(header: BackupHeader, batches: AsyncIterable<Batch>): AsyncGenerator<string> {
  const checksum = createHash('sha256');
  function line(record: object): string {
    const text = `${JSON.stringify(record)}\n`;
    checksum.update(text);
    return text;
  }
  yield line(header);
  for await (const batch of batches) yield line(batch);
  yield `${JSON.stringify({ sha256: checksum.digest('hex') })}\n`;
}

async function requireReplaceable(path: string): Promise<void> {
  const found = await stat(path).catch(() => null);
  if (!found || (found.isFile() && found.size === 0)) return;
  const isBackup = found.isFile() && (await readBackupFile(path, () => Promise.resolve(true)).catch(() => false));
  if (!isBackup) fail('ALREADY_EXISTS', `${path} is there already and is not a backup. Choose another name.`);
}

/** `batches` ends only if the file is whole and unaltered, and throws otherwise. */
export async function readBackupFile<Result>(
  path: string,
  work: (header: z.output<typeof anyHeader>, batches: AsyncIterable<Batch>) => Promise<Result>,
): Promise<Result> {
  const records = recordsOf(path);
  try {
    const { data: header } = anyHeader.safeParse((await records.next()).value);
    return await work(header ?? failDamaged(path), records as AsyncIterable<Batch>);
  } finally {
    await records.return(undefined);
  }
}

export function failDamaged(path: string): never {
  return fail('INVALID', `${path} is not a Grantline backup, or is cut short or altered. Nothing was restored.`);
}

async function* recordsOf(path: string): AsyncGenerator<unknown> {
  const checksum = createHash('sha256');
  let isSealed = false;
  try {
    // An error of the file destroys the last stream, and so ends the loop.
    for await (const line of linesOf(
      pipe(createReadStream(path), createGunzip(), () => undefined).setEncoding('utf8'),
    )) {
      const record = JSON.parse(line) as { sha256?: string };
      if (isSealed) failDamaged(path);
      if (record.sha256 === undefined) {
        checksum.update(`${line}\n`);
        yield record;
      } else {
        isSealed = record.sha256 === checksum.digest('hex') || failDamaged(path);
      }
    }
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (syscall) fail('INVALID', `${path} cannot be read: ${message}`);
    failDamaged(path);
  }
  if (!isSealed) failDamaged(path);
}

/** Node's `readline` would read a thousand batches ahead, and in later versions splits at U+2028 too. */
async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let begun = '';
  for await (const chunk of chunks) {
    const lines = chunk.split('\n');
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? '';
    yield* lines;
  }
  if (begun) yield begun;
}
