import { isGrantlineError } from '@/lib/evaluator/errors';
import { rulesOf } from '@/lib/evaluator/kinds';
import { failureOf, type Failure } from '@/lib/failure';
import { jsonResponse } from '@/lib/http/replies';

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

/** These kinds have codes of their own, such as CATALOG_ALREADY_EXISTS. Every sort of view counts as a table. */
const CODED_KINDS = [
  'CATALOG',
  'SCHEMA',
  'TABLE',
  'SHARE',
  'RECIPIENT',
  'PROVIDER',
  'EXTERNAL LOCATION',
  'STORAGE CREDENTIAL',
];
const KIND_ERRORS: Partial<typeof WIRE_ERRORS> = {
  NOT_FOUND: [404, 'DOES_NOT_EXIST'],
  ALREADY_EXISTS: [400, 'ALREADY_EXISTS'],
  NOT_EMPTY: [400, 'NOT_EMPTY'],
};

function wireCodeOf(code: Failure['code'], kind = ''): [status: number, code: string] {
  const coded = rulesOf(kind).namespace === 'TABLE' ? 'TABLE' : kind;
  const [status, ending] = (CODED_KINDS.includes(coded) && KIND_ERRORS[code]) || [];
  return status ? [status, `${coded.replace(' ', '_')}_${ending}`] : WIRE_ERRORS[code];
}

function wireError(status: number, code: string, message: string): Response {
  return jsonResponse({ error_code: code, message, details: [] }, status);
}

export function errorResponse(error: unknown): Response {
  const { code, message } = failureOf(error);
  const kind = isGrantlineError(error) ? error.kind : undefined;
  return wireError(
    ...wireCodeOf(code, kind),
    code === 'NOT_EMPTY' ? message.replace('CASCADE', 'force=true') : message,
  );
}

export function notImplemented(message: string): Response {
  return wireError(501, 'NOT_IMPLEMENTED', message);
}
