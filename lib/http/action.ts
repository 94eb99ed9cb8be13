import { cookies, headers } from 'next/headers';
import { z } from 'zod';
import type { Visit } from '@/lib/auth/auth';
import type { Cookie } from '@/lib/auth/sessions';
import { failureOf, type Failure } from '@/lib/failure';
import type { Caller } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';
import { ADDRESS_HEADER, runtime } from '@/lib/server/runtime';
import { sessionCaller } from './callers';
import { requireModestShape } from './limits';

/** Next hides the message of anything thrown, so a failure is a value. */
export type ActionResult<Value> = { ok: true; value: Value } | { ok: false; error: Failure };

export type Action<Schema extends z.ZodType, Value> = (
  input: z.input<Schema>,
  workspace?: string | null,
) => Promise<ActionResult<Value>>;

const workspaceInput = z.string().max(255).nullish();

/** A server action for someone who is signed in and active. */
export function action<Schema extends z.ZodType, Value>(
  schema: Schema,
  work: (caller: Caller, input: z.output<Schema>) => Value | Promise<Value>,
): Action<Schema, Value> {
  return async (input, workspace) =>
    await resultOf(async () => {
      const caller = await sessionCaller(await headers());
      return work(
        { ...caller, workspace: parseInput(workspaceInput, workspace) || undefined },
        parseArgument(schema, input),
      );
    });
}

/** A server action that anyone may call, and that begins or ends a session. */
export function publicAction<Schema extends z.ZodType>(
  schema: Schema,
  work: (visit: Visit, input: z.output<Schema>) => Promise<Cookie[]>,
): Action<Schema, null> {
  return async (input) => await resultOf(() => withVisit((visit) => work(visit, parseArgument(schema, input))));
}

/** Runs work that changes the session, and sends the cookies that it gives. */
export async function withVisit(work: (visit: Visit) => Promise<Cookie[]>): Promise<null> {
  const sent = await headers();
  const address = sent.get(ADDRESS_HEADER) ?? 'unknown';
  await runtime().rates.countSignInStep(address);
  const changed = await work({ auth: runtime(), headers: sent, address });
  const jar = await cookies();
  // Also behind a proxy that the settings do not mention.
  const cameByTls = sent.get('origin')?.startsWith('https:');
  for (const cookie of changed) jar.set({ ...cookie, secure: cookie.secure || cameByTls });
  return null;
}

function parseArgument<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  requireModestShape(input);
  return parseInput(schema, input);
}

async function resultOf<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: failureOf(error) };
  }
}
