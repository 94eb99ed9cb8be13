import type { Failure } from '@/lib/failure';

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

export function jsonResponse(body: unknown, status = 200): Response {
  const challenge = status === 401 && { 'www-authenticate': 'Bearer' };
  const retry = (status === 429 || status === 503) && { 'retry-after': '1' };
  return Response.json(body, { status, headers: { 'cache-control': 'no-store', ...challenge, ...retry } });
}

const REFUSALS = [400, 403, 404, 409];

/**
 * A browser logs every 4xx as an error, though to the console a refusal is an answer like any other. So it sends
 * `Prefer: quiet-refusal`, and gets the same body with status 200.
 */
export function quietIfPreferred(request: Request, reply: Response): Response {
  if (request.headers.get('prefer') !== 'quiet-refusal' || !REFUSALS.includes(reply.status)) return reply;
  reply.headers.set('preference-applied', 'quiet-refusal');
  return new Response(reply.body, { headers: reply.headers });
}

export function failureResponse({ code, ...rest }: Failure): Response {
  return jsonResponse({ error_code: code, ...rest }, STATUSES[code]);
}
