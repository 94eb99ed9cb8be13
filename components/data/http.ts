import { type ErrorCode, GrantlineError, type Position } from '@/lib/evaluator/errors';

export function unreachable(): GrantlineError {
  return new GrantlineError('UNAVAILABLE', 'Grantline did not answer. Check your connection and try again.');
}

/** The JSON of a good reply. Anything else is thrown as an error that is fit to show. */
export async function fetchJson<Reply>(url: string, init?: RequestInit): Promise<Reply> {
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(url, init);
    body = await response.json();
  } catch (error) {
    throw init?.signal?.aborted ? error : unreachable();
  }
  if (response.ok) return body as Reply;
  const { error_code, message, position } = body as { error_code: ErrorCode; message: string; position?: Position };
  throw new GrantlineError(error_code, message, position);
}
