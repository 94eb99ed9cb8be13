import { errorOf, fetchReply, unreachable } from '@/components/data/http';
import type { DetailRequest } from '@/lib/access/preview';
import type { Progress } from '@/lib/commands/import/meter';
import type { PruneScope } from '@/lib/commands/import/prune';
import type { Failure } from '@/lib/failure';
import { requireFewBytes } from '@/lib/files/limits';
import type { ReplyLine } from '@/lib/files/reply';
import type { ImportReport, Loss } from '@/lib/files/report';

export interface Upload {
  files: File[];
  params: [name: string, value: string][];
  prune?: PruneScope;
}

interface SendOptions extends DetailRequest {
  previewed?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** A preview, unless `previewed` gives the revision of one. */
export async function send(
  { files, params, prune }: Upload,
  { previewed, signal, onProgress, cursor, csv }: SendOptions,
): Promise<ImportReport> {
  const body = new FormData();
  for (const file of files) body.append('file', file);
  for (const [name, value] of params) body.append(`param:${name}`, value);
  if (previewed !== undefined) body.append('previewed', String(previewed));
  if (cursor) body.append('cursor', cursor);
  if (csv) body.append('csv', 'true');
  if (prune) body.append('prune', prune);
  const init = { method: 'POST', headers: { 'x-requested-with': 'fetch' }, body, signal };
  const outcome = await fetchReply('/api/console/import', (response) => outcomeOf(response, onProgress), init);
  if ('code' in outcome) throw errorOf(outcome);
  return outcome;
}

async function outcomeOf(response: Response, onProgress: SendOptions['onProgress']): Promise<ImportReport | Failure> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const losses: Loss[] = [];
  let rest = '';
  for (let read = await reader?.read(); read?.value !== undefined; read = await reader?.read()) {
    const texts = read.value.split('\n');
    texts[0] = rest + texts[0];
    rest = texts.pop() as string;
    for (const line of texts.map((text) => JSON.parse(text) as ReplyLine)) {
      if ('progress' in line) onProgress?.(line.progress);
      else if ('losses' in line) losses.push(...line.losses);
      else return 'failure' in line ? line.failure : { ...line.report, losses };
    }
  }
  throw unreachable();
}

/**
 * The files with some more, each in the place of one of its name. The new ones are copied, so that what is imported is
 * what was previewed, whatever happens on the disk meanwhile.
 */
export async function withFiles(files: readonly File[], picked: readonly File[]): Promise<File[]> {
  const kept = files.filter(({ name }) => !picked.some((file) => file.name === name));
  requireFewBytes([...kept, ...picked].map(({ size }) => size));
  const copies = await Promise.all(picked.map(copyOf));
  return [...kept, ...copies];
}

async function copyOf(file: File): Promise<File> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, pick the files in it.`);
  });
  return new File([bytes], file.name);
}
