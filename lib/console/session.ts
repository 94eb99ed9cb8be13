import { refusalToImport } from '@/lib/evaluator/authority';
import type { Principal } from '@/lib/evaluator/facts';
import type { Reader } from '@/lib/gate/gate';
import { inboxOf } from '@/lib/requests/list';

/** What the frame needs to know of whoever is signed in. */
export interface Session extends Pick<Principal, 'name' | 'kind' | 'accountAdmin'> {
  metastoreAdmin: boolean;
  mayImport: boolean;
  /** May see who is in which group. */
  seesDirectory: boolean;
  workspaces: string[];
  requestsWaiting: number;
}

export async function sessionOf(reader: Reader): Promise<Session> {
  const { viewer, state } = reader;
  const { name, kind, accountAdmin } = viewer.principal;
  return {
    name,
    kind,
    accountAdmin,
    metastoreAdmin: viewer.subject.isMetastoreAdmin,
    mayImport: refusalToImport(viewer) === null,
    seesDirectory: viewer.seesDirectory,
    workspaces: state.workspaces
      .values()
      .map((workspace) => workspace.name)
      .sort(),
    requestsWaiting: (await inboxOf(reader)).length,
  };
}
