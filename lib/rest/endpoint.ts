import { z } from 'zod';
import type { Caller } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

type ParamNames<Path extends string> = Path extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<`/${Tail}`>
    : Rest extends `${infer Name}*`
      ? Name
      : Rest
  : never;

export interface Endpoint {
  method: Method;
  /** `:name` stands for one segment, and a closing `:name*` for the rest of the path, slashes included. */
  path: string;
  run(caller: Caller, call: { params: Record<string, string>; query: unknown; body: unknown }): unknown;
}

/** A boolean in a query string. */
export const flag = z.stringbool().optional();

/** One call of Databricks' API. What `work` gives is sent as JSON with status 200, unless it is a `Response`. */
export function endpoint<
  Path extends string,
  Query extends z.ZodType = z.ZodUnknown,
  Body extends z.ZodType = z.ZodUnknown,
>(
  method: Method,
  path: Path,
  schemas: { query?: Query; body?: Body },
  work: (
    caller: Caller,
    call: { params: Record<ParamNames<Path>, string>; query: z.output<Query>; body: z.output<Body> },
  ) => unknown,
): Endpoint {
  return {
    method,
    path,
    run: (caller, { params, query, body }) =>
      work(caller, {
        params,
        query: (schemas.query ? parseInput(schemas.query, query) : query) as z.output<Query>,
        body: (schemas.body ? parseInput(schemas.body, body) : body) as z.output<Body>,
      }),
  };
}
