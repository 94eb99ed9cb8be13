import { z } from 'zod';
import { download } from '@/lib/download';
import { refusalToExportLog } from '@/lib/evaluator/auditing';
import { enforce } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { read, type Caller } from '@/lib/gate/gate';

export const logInput = z.strictObject({
  /** Only the revisions after this one, to go on from an earlier export. */
  after: z.coerce.number<number | string>().int().min(0).default(0),
});
type LogInput = z.output<typeof logInput>;

/** Up to the revision that is the head now. The log only grows, so reading it needs no snapshot. */
export function exportLog(
  caller: Caller,
  { after }: LogInput,
): Promise<{ head: number; lines: AsyncGenerator<string> }> {
  return read(caller, ({ viewer, state: { revision: head }, store }) => {
    enforce(refusalToExportLog(viewer));
    if (after > head) fail('INVALID', `There is no revision ${after}: the log ends at ${head}.`);
    return { head, lines: store.logLines(after + 1, head) };
  });
}

/** Reads no faster than the client does. A failure on the way breaks the connection, so that it cannot pass for the end. */
export async function logResponse(caller: Caller, input: LogInput): Promise<Response> {
  const { head, lines } = await exportLog(caller, input);
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await lines.next();
      if (next.done) controller.close();
      else controller.enqueue(Buffer.from(next.value));
    },
  });
  return download(body, { mediaType: 'application/jsonl', fileName: 'grantline-log.jsonl', notes: { revision: head } });
}
