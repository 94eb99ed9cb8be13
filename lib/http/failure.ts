import { isGrantlineError, type ErrorCode, type Position } from '@/lib/evaluator/errors';

/** What a caller is told of an error. `INTERNAL` is a bug, whose cause goes to the server's log alone. */
export interface Failure {
  code: ErrorCode | 'INTERNAL';
  message: string;
  position?: Position;
}

const STATUSES: Record<Failure['code'], number> = {
  SYNTAX: 400,
  NOT_APPLICABLE: 400,
  INVALID: 400,
  UNAUTHENTICATED: 401,
  PERMISSION_DENIED: 403,
  NOT_FOUND: 404,
  PRINCIPAL_NOT_FOUND: 404,
  ALREADY_EXISTS: 409,
  NOT_EMPTY: 409,
  IN_USE: 409,
  CONFLICT: 409,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
};

export function failureOf(error: unknown): Failure {
  if (!isGrantlineError(error)) {
    console.error(error);
    return { code: 'INTERNAL', message: "Something went wrong in Grantline. The server's log has the cause." };
  }
  const { code, message, position, cause } = error;
  if (cause) console.error(cause);
  return { code, message, ...(position && { position }) };
}

export function jsonResponse(body: unknown, status = 200): Response {
  const challenge = status === 401 && { 'www-authenticate': 'Bearer' };
  return Response.json(body, { status, headers: { 'cache-control': 'no-store', ...challenge } });
}

export function failureResponse({ code, ...rest }: Failure): Response {
  return jsonResponse({ error_code: code, ...rest }, STATUSES[code]);
}
