import { fail } from '@/lib/evaluator/errors';
import { requireFewValues, requireModestShape, requireSmallBody } from './limits';

/** An empty body counts as `{}`. */
export async function readJsonBody(request: Request): Promise<unknown> {
  requireSmallBody(Number(request.headers.get('content-length')));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    requireSmallBody((size += chunk.length));
    chunks.push(chunk);
  }
  if (size === 0) return {};
  const bytes = Buffer.concat(chunks);
  requireFewValues(bytes);
  const body = parseJson(bytes);
  requireModestShape(body);
  return body;
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    return fail('INVALID', `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
}
