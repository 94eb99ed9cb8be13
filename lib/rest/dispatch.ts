import { fail } from '@/lib/evaluator/errors';
import type { Caller } from '@/lib/gate/gate';
import { readJsonBody } from '@/lib/http/body';
import { jsonResponse } from '@/lib/http/replies';
import { onlyReads, queryOf } from '@/lib/http/route';
import { ENDPOINTS } from './endpoints';
import { errorResponse, notImplemented } from './errors';
import { inWorkspace } from './workspace-header';

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return fail('INVALID', 'The path is not percent-encoded UTF-8.');
  }
}

function paramsOf(pattern: string, segments: readonly string[]): Record<string, string> | null {
  const parts = pattern.split('/');
  if (pattern.endsWith('*') ? segments.length < parts.length : segments.length !== parts.length) return null;
  const params: Record<string, string> = {};
  for (const [index, part] of parts.entries()) {
    if (part.endsWith('*')) params[part.slice(1, -1)] = segments.slice(index).join('/');
    else if (part.startsWith(':')) params[part.slice(1)] = segments[index] as string;
    else if (part !== segments[index]) return null;
  }
  return params;
}

/** Answers one call of Databricks' API, once `identify` has said whose it is. */
export async function dispatch(request: Request, identify: (headers: Headers) => Promise<Caller>): Promise<Response> {
  try {
    const caller = await inWorkspace(await identify(request.headers), request.headers);
    const { pathname } = new URL(request.url);
    const segments = pathname.replace(/\/$/, '').split('/').map(decoded);
    for (const candidate of ENDPOINTS) {
      const params = candidate.method === request.method && paramsOf(candidate.path, segments);
      if (!params) continue;
      const body = onlyReads(request) ? {} : await readJsonBody(request);
      const reply = await candidate.run(caller, { params, query: queryOf(request), body });
      return reply instanceof Response ? reply : jsonResponse(reply ?? {});
    }
    return notImplemented(`Grantline does not serve ${request.method} ${pathname}.`);
  } catch (error) {
    return errorResponse(error);
  }
}
