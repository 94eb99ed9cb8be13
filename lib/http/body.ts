import { fail } from '@/lib/evaluator/errors';

/** Room for a script of 20 MB once it is escaped. next.config.js has the same limit for server actions. */
const MAX_BODY_MB = 32;

/** An empty body counts as `{}`. */
export async function readJsonBody(request: Request): Promise<unknown> {
  requireWithinLimit(Number(request.headers.get('content-length')));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    requireWithinLimit((size += chunk.length));
    chunks.push(chunk);
  }
  try {
    return size === 0 ? {} : JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)));
  } catch (error) {
    return fail('INVALID', `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
}

function requireWithinLimit(bytes: number): void {
  if (bytes > MAX_BODY_MB * 2 ** 20) fail('INVALID', `The body is larger than the limit of ${MAX_BODY_MB} MB.`);
}
