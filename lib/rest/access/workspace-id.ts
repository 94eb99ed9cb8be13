import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import type { Workspace } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';

/** The id of being in no workspace. */
export const NO_WORKSPACE = 0;

/** An int64, which some clients write as a string. */
export const workspaceId = z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]);

/** Not NOT_FOUND, which Terraform would take to mean that the object is gone. */
export function workspaceWithId(state: State, id: number | string): Workspace {
  return state.workspaces.get(Number(id)) ?? fail('INVALID', `No workspace has the id '${id}'.`);
}
