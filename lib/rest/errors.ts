import { failureOf, jsonResponse, type Failure } from '@/lib/http/failure';

/** The SDKs choose their error class by these codes, and otherwise by the status. */
const WIRE_ERRORS: Record<Failure['code'], [status: number, code: string]> = {
  SYNTAX: [400, 'INVALID_PARAMETER_VALUE'],
  NOT_APPLICABLE: [400, 'INVALID_PARAMETER_VALUE'],
  INVALID: [400, 'INVALID_PARAMETER_VALUE'],
  NOT_EMPTY: [400, 'INVALID_STATE'],
  IN_USE: [400, 'INVALID_STATE'],
  UNAUTHENTICATED: [401, 'UNAUTHENTICATED'],
  PERMISSION_DENIED: [403, 'PERMISSION_DENIED'],
  NOT_FOUND: [404, 'RESOURCE_DOES_NOT_EXIST'],
  PRINCIPAL_NOT_FOUND: [404, 'PRINCIPAL_DOES_NOT_EXIST'],
  ALREADY_EXISTS: [409, 'RESOURCE_ALREADY_EXISTS'],
  CONFLICT: [409, 'ABORTED'],
  RATE_LIMITED: [429, 'REQUEST_LIMIT_EXCEEDED'],
  INTERNAL: [500, 'INTERNAL_ERROR'],
  UNAVAILABLE: [503, 'TEMPORARILY_UNAVAILABLE'],
};

function wireError(status: number, code: string, message: string): Response {
  return jsonResponse({ error_code: code, message, details: [] }, status);
}

export function errorResponse(error: unknown): Response {
  const { code, message } = failureOf(error);
  return wireError(...WIRE_ERRORS[code], code === 'NOT_EMPTY' ? message.replace('CASCADE', 'force=true') : message);
}

export function notImplemented(message: string): Response {
  return wireError(501, 'NOT_IMPLEMENTED', message);
}
