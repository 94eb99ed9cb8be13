import type { MeterOptions, Progress } from '@/lib/commands/import/meter';
import { failureOf, type Failure } from '@/lib/failure';
import { Pacer } from '@/lib/pacer';
import type { ImportReport, Loss } from './report';

const LOSSES_PER_LINE = 500;

/** Any number of the first two, and then one of the others. */
export type ReplyLine =
  { progress: Progress } | { losses: Loss[] } | { report: Omit<ImportReport, 'losses'> } | { failure: Failure };

/** JSON Lines that tell of an import as it goes. Dropping the connection cancels it. */
export function streamedReply(dropped: AbortSignal, run: (watching: MeterOptions) => Promise<ImportReport>): Response {
  const cancelling = new AbortController();
  const signal = AbortSignal.any([dropped, cancelling.signal]);
  async function tell(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const send = (line: ReplyLine): void => {
      if (!signal.aborted) stream.enqueue(Buffer.from(`${JSON.stringify(line)}\n`));
    };
    try {
      const { losses, ...report } = await run({ signal, onProgress: (progress) => send({ progress }) });
      const pacer = new Pacer();
      for (let start = 0; start < losses.length; start += LOSSES_PER_LINE) {
        send({ losses: losses.slice(start, start + LOSSES_PER_LINE) });
        await pacer.pause();
      }
      send({ report });
    } catch (error) {
      if (error !== signal.reason) send({ failure: failureOf(error) });
    }
    if (!cancelling.signal.aborted) stream.close();
  }
  const body = new ReadableStream<Uint8Array>({
    start: (stream) => void tell(stream),
    cancel: () => cancelling.abort(),
  });
  // The last two keep a proxy from holding the lines back.
  const headers = {
    'content-type': 'application/x-ndjson',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  };
  return new Response(body, { headers });
}
