import { once } from 'node:events';
import type { TransferListItem } from 'node:worker_threads';
import { fail } from '@/lib/evaluator/errors';
import { startThread } from '@/lib/store/thread';
import type { InputFile } from './read-files';

export type FormField = [name: string, value: string | InputFile];

/** The fields of a multipart form, in their order. Other requests are served meanwhile, however large it is. */
export async function readForm({ body, headers, signal }: Request): Promise<FormField[]> {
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
