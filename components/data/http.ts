import { GrantlineError } from '@/lib/evaluator/errors';
import type { Failure } from '@/lib/failure';

export function errorOf({ code, message, position }: Failure): Error {
  return code === 'INTERNAL' ? new Error(message) : new GrantlineError(code, message, position);
}

export function unreachable(): GrantlineError {
  return new GrantlineError('UNAVAILABLE', 'Grantline did not answer. Check your connection and try again.');
}

/** The body of a good reply. Anything else is thrown as an error that is fit to show. */
export async function fetchReply<Reply>(
  url: string,
  bodyOf: (response: Response) => Promise<Reply>,
  init?: RequestInit,
): Promise<Reply> {
  let failure: Omit<Failure, 'code'> & { error_code: Failure['code'] };
  try {
    const headers = new Headers(init?.headers);
    // A refusal then comes with status 200, which the browser does not log as an error.
    headers.set('prefer', 'quiet-refusal');
    const response = await fetch(url, { ...init, headers });
    if (response.ok && !response.headers.has('preference-applied')) return await bodyOf(response);
    failure = (await response.json()) as typeof failure;
  } catch (error) {
    throw init?.signal?.aborted ? error : unreachable();
  }
  const { error_code: code, ...rest } = failure;
  throw errorOf({ code, ...rest });
}

export function fetchJson<Reply>(url: string, init?: RequestInit): Promise<Reply> {
  return fetchReply(url, (response) => response.json() as Promise<Reply>, init);
}
