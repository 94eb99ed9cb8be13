import { z } from 'zod';
import { WORKSPACE_ADMINS, WORKSPACE_USERS } from '@/lib/commands/principals';
import { refusalToCreateWorkspace, type Refusal } from '@/lib/evaluator/authority';
import type { Workspace } from '@/lib/evaluator/facts';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { State } from '@/lib/evaluator/state/state';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, pageOf, type Page, type PageRequest } from '@/lib/paging';

export const workspacesInput = z.strictObject(pageFields);

export interface WorkspaceSummary {
  name: string;
  /** A mirrored workspace has neither group. */
  adminsGroup?: string;
  usersGroup?: string;
  /** A catalog of its name is bound to it, and the caller sees that catalog. */
  hasCatalog: boolean;
}

export function pageOfWorkspaces<Shown>(
  state: State,
  request: PageRequest,
  show: (workspace: Workspace) => Shown,
): Page<Shown> {
  const sorted = state.workspaces.values().sort((a, b) => compareText(a.name, b.name));
  return pageOf(sorted, request, ({ name }) => name, show);
}

export function listWorkspaces(
  { viewer, state }: Reader,
  input: z.infer<typeof workspacesInput>,
): Page<WorkspaceSummary> & { refusalToCreate: Refusal } {
  const page = pageOfWorkspaces(state, input, ({ id, name }) => {
    const catalog = viewer.tryFind({ kind: 'CATALOG', name });
    const bindings = catalog ? state.bindingsOf.at(catalog.id) : [];
    return {
      name,
      adminsGroup: lookUpPrincipal(state, WORKSPACE_ADMINS + name)?.name,
      usersGroup: lookUpPrincipal(state, WORKSPACE_USERS + name)?.name,
      hasCatalog: bindings.some(({ workspaceId }) => workspaceId === id),
    };
  });
  return { ...page, refusalToCreate: refusalToEdit(state, 'workspace') ?? refusalToCreateWorkspace(viewer) };
}
