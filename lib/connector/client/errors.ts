import { GrantlineError, isGrantlineError } from '@/lib/evaluator/errors';

/** One call that failed. Its message never holds a secret. */
export type UpstreamError = GrantlineError & {
  /** 0 when no usable reply came, so that a write may have landed or not. */
  upstreamStatus: number;
};

export function upstreamError(upstreamStatus: number, message: string): UpstreamError {
  return Object.assign(new GrantlineError('UNAVAILABLE', message), { upstreamStatus });
}

export function isUpstreamError(error: unknown): error is UpstreamError {
  return isGrantlineError(error) && 'upstreamStatus' in error;
}

/** Gives the error of a call that failed in place of its result. Anything else is still thrown. */
export async function attempt<Result>(call: Promise<Result>): Promise<Result | UpstreamError> {
  try {
    return await call;
  } catch (error) {
    if (isUpstreamError(error)) return error;
    throw error;
  }
}

async function unless<Result, Else>(status: number, otherwise: Else, call: Promise<Result>): Promise<Result | Else> {
  const result = await attempt(call);
  if (!isUpstreamError(result)) return result;
  if (result.upstreamStatus === status) return otherwise;
  throw result;
}

/** Undefined when upstream says that there is no such thing. */
export function unlessAbsent<Result>(call: Promise<Result>): Promise<Result | undefined> {
  return unless(404, undefined, call);
}

/** Null when the credential may not make the call. */
export function unlessForbidden<Result>(call: Promise<Result>): Promise<Result | null> {
  return unless(403, null, call);
}
