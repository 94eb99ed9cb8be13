import { GrantlineError } from '@/lib/evaluator/errors';
import { failureOf } from '@/lib/failure';
import { failureResponse, jsonResponse } from '@/lib/http/replies';
import { MESSAGES, type Resource } from './types';

type ScimType = 'invalidFilter' | 'invalidPath' | 'noTarget' | 'mutability';

/** Bad input for which SCIM has a word more exact than `invalidValue`. */
export function refuse(scimType: ScimType, message: string): never {
  throw Object.assign(new GrantlineError('INVALID', message), { scimType });
}

export function scimResponse(body: object, status = 200, headers: Record<string, string> = {}): Response {
  const response = jsonResponse(body, status);
  response.headers.set('content-type', 'application/scim+json');
  for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
  return response;
}

export function listOf(resources: Resource[], totalResults = resources.length, startIndex = 1): Resource {
  const schemas = [`${MESSAGES}:ListResponse`];
  return { schemas, totalResults, startIndex, itemsPerPage: resources.length, Resources: resources };
}

/** `error_code` is not SCIM's, but every other error of the server has it. */
function errorBody(status: number, code: string, detail: string, scimType?: string): Response {
  const schemas = [`${MESSAGES}:Error`];
  return scimResponse({ schemas, status: String(status), scimType, detail, error_code: code }, status);
}

export function errorResponse(error: unknown): Response {
  const failure = failureOf(error);
  const { status } = failureResponse(failure);
  const usual = failure.code === 'ALREADY_EXISTS' ? 'uniqueness' : status === 400 ? 'invalidValue' : undefined;
  return errorBody(status, failure.code, failure.message, (error as { scimType?: ScimType }).scimType ?? usual);
}

export function notServed(call: string): Response {
  return errorBody(501, 'NOT_IMPLEMENTED', `Grantline does not serve ${call}.`);
}
