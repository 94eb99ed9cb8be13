import type { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import { failureOf } from '@/lib/failure';
import type { Caller } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';
import { readJsonBody } from './body';
import { sessionCaller, tokenCaller } from './callers';
import { failureResponse, jsonResponse, quietIfPreferred } from './replies';

export type RouteHandler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

/** All that a route reads of a GET. */
type Get = Pick<Request, 'url' | 'headers'>;

export type ApiHandler<Params> = RouteHandler<Params> & {
  /** What it validates with, for the OpenAPI document. */
  input: z.ZodType;
  /** What its work gives or throws for a GET, before that is made a `Response`. */
  answer(request: Get, params: Params): Promise<unknown>;
};

/** What it gives is sent as JSON with status 200, unless it is a `Response`. */
type Work<Schema extends z.ZodType, Params> = (caller: Caller, input: z.output<Schema>, params: Params) => unknown;

/**
 * A route for a bearer token. The input is the query string of a GET, and otherwise the JSON body. Either way,
 * `workspace` in the query string is not input: it goes to the caller.
 */
export function apiRoute<Schema extends z.ZodType, Params = object>(
  schema: Schema,
  work: Work<Schema, Params>,
): ApiHandler<Params> {
  return Object.assign(
    route(({ headers }) => tokenCaller(headers), schema, work),
    {
      input: schema,
      answer: async (request: Get, params: Params) =>
        call(await tokenCaller(request.headers), schema, work, request, params),
    },
  );
}

/** The same for the console's own calls, which carry the session cookie. */
export function consoleRoute<Schema extends z.ZodType, Params = object>(
  schema: Schema,
  work: Work<Schema, Params>,
): RouteHandler<Params> {
  const handle = route(browserCaller, schema, work);
  return async (request, context) => quietIfPreferred(request, await handle(request, context));
}

export async function respond(work: () => unknown): Promise<Response> {
  try {
    const result = await work();
    return result instanceof Response ? result : jsonResponse(result ?? {});
  } catch (error) {
    return failureResponse(failureOf(error));
  }
}

function route<Schema extends z.ZodType, Params>(
  identify: (request: Request) => Promise<Caller>,
  schema: Schema,
  work: Work<Schema, Params>,
): RouteHandler<Params> {
  return (request, context) =>
    respond(async () => {
      const caller = await identify(request);
      const readBody = onlyReads(request) ? undefined : () => readJsonBody(request);
      return call(caller, schema, work, request, await context.params, readBody);
    });
}

async function call<Schema extends z.ZodType, Params>(
  caller: Caller,
  schema: Schema,
  work: Work<Schema, Params>,
  request: Get,
  params: Params,
  readBody?: () => Promise<unknown>,
): Promise<unknown> {
  const { workspace, ...query } = queryOf(request);
  const input = parseInput(schema, readBody ? await readBody() : query);
  return work({ ...caller, workspace: workspace || undefined }, input, params);
}

async function browserCaller(request: Request): Promise<Caller> {
  const caller = await sessionCaller(request.headers);
  // Another site's page cannot send this type without asking first, and we never agree.
  if (!onlyReads(request) && !request.headers.get('content-type')?.startsWith('application/json')) {
    fail('INVALID', "Send 'Content-Type: application/json'.");
  }
  return caller;
}

export function onlyReads({ method }: Request): boolean {
  return method === 'GET' || method === 'HEAD';
}

export function queryOf({ url }: Pick<Request, 'url'>): Record<string, string> {
  const query = new Map<string, string>();
  for (const [name, value] of new URL(url).searchParams) {
    if (query.has(name)) fail('INVALID', `The parameter '${name}' is given twice.`);
    query.set(name, value);
  }
  return Object.fromEntries(query);
}
