import type { z } from 'zod';
import { objectRef } from '@/lib/commands/schema';
import { refusalToBind, type Refusal } from '@/lib/evaluator/authority';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import { reachFrom, type Reach } from '@/lib/evaluator/requirements';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, type Page } from '@/lib/paging';
import { pageOfWorkspaces } from '@/lib/settings/workspaces';

export const bindingsInput = objectRef.extend(pageFields);

export interface WorkspaceBinding {
  workspace: string;
  /** What its binding allows. While the object is open that has no effect. */
  binding: Reach;
  reach: Reach;
}

/** Every workspace, with its binding to one object. */
export function listBindings(
  { viewer, state }: Reader,
  input: z.infer<typeof bindingsInput>,
): Page<WorkspaceBinding> & { isolated: boolean; refusal: Refusal } {
  const object = viewer.find(input);
  const page = pageOfWorkspaces(state, input, ({ id, name }) => ({
    workspace: name,
    binding: reachFrom(state, id, { ...object, isolated: true }),
    reach: reachFrom(state, id, object),
  }));
  return {
    ...page,
    isolated: object.isolated,
    refusal: refusalToEdit(viewer.state, 'binding') ?? refusalToBind(viewer, object),
  };
}
