import { GrantlineError } from '@/lib/evaluator/errors';
import type { Failure } from '@/lib/http/failure';

export function errorOf({ code, message, position }: Failure): Error {
  return code === 'INTERNAL' ? new Error(message) : new GrantlineError(code, message, position);
}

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
  const { error_code: code, ...rest } = body as Omit<Failure, 'code'> & { error_code: Failure['code'] };
  throw errorOf({ code, ...rest });
}
