import { read, type Caller } from '@/lib/gate/gate';
import { workspaceWithId } from './access/workspace-id';

/** The id that a client gives for its workspace. 0 stands for none. */
export function workspaceIdIn(headers: Headers): string {
  return headers.get('x-databricks-workspace-id') || headers.get('x-databricks-org-id') || '0';
}

export async function inWorkspace(caller: Caller, headers: Headers): Promise<Caller> {
  const id = workspaceIdIn(headers);
  if (id === '0') return caller;
  const workspace = await read(caller, ({ state }) => workspaceWithId(state, id));
  return { ...caller, workspace: workspace.name };
}
