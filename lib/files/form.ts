import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { TransferListItem } from 'node:worker_threads';
import { fail } from '@/lib/evaluator/errors';
import { startThread } from '@/lib/store/thread';
import type { InputFile } from './read-files';

export type FormField = [name: string, value: string | InputFile];

/** Node would read dozens in a row, and during a garbage collection each takes milliseconds. */
function oneChunkATurn(): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({ transform: async (chunk, stream) => stream.enqueue(await setImmediate(chunk)) });
}

/** The fields of a multipart form, in their order. Other requests are served meanwhile, however large it is. */
export async function readForm({ body: sent, headers, signal }: Request): Promise<FormField[]> {
  const body = sent?.pipeThrough(oneChunkATurn());
  const worker = startThread('lib/files/form-thread.mjs', {
    workerData: { body, contentType: headers.get('content-type') ?? '' },
    transferList: body ? [body as unknown as TransferListItem] : [],
  });
  try {
    const [fields] = (await once(worker, 'message', { signal })) as [FormField[]];
    return fields;
  } catch {
    return fail('INVALID', 'The upload is not a complete multipart form.');
  } finally {
    await worker.terminate();
  }
}
