import { fetchJson } from '@/components/data/http';
import type { DetailRequest } from '@/lib/access/preview';
import { requireFewBytes } from '@/lib/files/limits';
import type { ImportReport } from '@/lib/files/report';

export interface Upload {
  files: File[];
  params: [name: string, value: string][];
}

/** A preview, unless `previewed` gives the revision of one. */
export async function send(
  { files, params }: Upload,
  { previewed, signal, cursor, csv }: { previewed?: number; signal?: AbortSignal } & DetailRequest,
): Promise<ImportReport> {
  const body = new FormData();
  for (const file of files) body.append('file', file);
  for (const [name, value] of params) body.append(`param:${name}`, value);
  if (previewed !== undefined) body.append('previewed', String(previewed));
  if (cursor) body.append('cursor', cursor);
  if (csv) body.append('csv', 'true');
  return await fetchJson('/api/console/import', {
    method: 'POST',
    headers: { 'x-requested-with': 'fetch' },
    body,
    signal,
  });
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
