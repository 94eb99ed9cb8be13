import { countOpen } from '@/lib/connector/push/list';
import { fromAnywhere } from '@/lib/evaluator/approval';
import { refusalToImport } from '@/lib/evaluator/authority';
import type { Principal } from '@/lib/evaluator/facts';
import { awaitsFirstSync } from '@/lib/evaluator/mirror';
import { asksAboutOthers } from '@/lib/evaluator/oversight';
import type { Reader } from '@/lib/gate/gate';
import { inboxOf } from '@/lib/requests/list';

/** What the frame needs to know of whoever is signed in. */
export interface Session extends Pick<Principal, 'name' | 'kind' | 'accountAdmin'> {
  metastoreAdmin: boolean;
  /** Reads the metadata of everything, as an admin or an auditor does. */
  audits: boolean;
  mayImport: boolean;
  /** Could have grants to review, or to audit. */
  mayReview: boolean;
  /** May see who is in which group. */
  seesDirectory: boolean;
  /** Has some object on which questions about other people are answered. */
  asksAboutOthers: boolean;
  workspaces: string[];
  requestsWaiting: number;
  /** Null unless a metastore is connected. `open` counts the parts of the outbox that are the viewer's concern. */
  upstream: { open: number } | null;
}

export async function sessionOf(reader: Reader): Promise<Session> {
  const { viewer, state } = reader;
  const { name, kind, accountAdmin } = viewer.principal;
  return {
    name,
    kind,
    accountAdmin,
    metastoreAdmin: viewer.subject.isMetastoreAdmin,
    audits: viewer.subject.canOnMetastore('READ METADATA'),
    mayImport: refusalToImport(viewer) === null,
    mayReview: asksAboutOthers(fromAnywhere(viewer)),
    seesDirectory: viewer.seesDirectory,
    asksAboutOthers: asksAboutOthers(viewer),
    workspaces: state.workspaces
      .values()
      .map((workspace) => workspace.name)
      .sort(),
    requestsWaiting: (await inboxOf(reader)).length,
    upstream: state.upstream || awaitsFirstSync(state) ? { open: await countOpen(reader) } : null,
  };
}
