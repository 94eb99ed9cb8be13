/** At the start of a CSV file, it makes Excel read the file as UTF-8. */
export const BOM = '\uFEFF';

export interface Download {
  mediaType: string;
  /** Without one, the browser takes it from the link. */
  fileName?: string;
  /** What a file has no place for. Each that is given becomes a `grantline-` header. */
  notes: Record<string, string | number | boolean | undefined>;
}

export function download(body: BodyInit, { mediaType, fileName, notes }: Download): Response {
  const headers = new Headers({
    'content-type': `${mediaType}; charset=utf-8`,
    'content-disposition': fileName ? `attachment; filename="${fileName}"` : 'attachment',
    'cache-control': 'no-store',
  });
  for (const [name, note] of Object.entries(notes)) {
    if (note || note === 0) headers.set(`grantline-${name}`, String(note));
  }
  return new Response(body, { headers });
}
