import type { Draft } from '@/lib/commands/draft';
import type { Db } from '@/lib/store/db';
import type { UpstreamClient } from '../client/client';
import { walk, type Reading, type Seen } from '../crawl/reading';
import { AccessWriter } from './access';
import { mirrorDetails } from './details';
import { removeDefaults, removeUnboundWorkspaces } from './first-sync';
import { mirrorGaps } from './gaps';
import { matchObjects } from './match';
import { mirrorObjects } from './objects';
import type { Pass } from './pass';
import { mirrorMembers, mirrorPrincipals, retireUnlisted } from './principals';
import { ensureWorkspace, mirrorBindings, mirrorLinks, mirrorSources } from './relations';
import { restoreGrants } from './returned';
import type { IdEdits, UpstreamIds } from './upstream-ids';

export interface Application extends Pick<Pass, 'overtaken'> {
  db: Db;
  client: UpstreamClient;
  reading: Reading;
  ids: UpstreamIds;
  /** When the sync before began; 0 if there was none. */
  lastRead: number;
  setUpLastId: number;
}

/** Makes the draft hold what was read, and no less than before where nothing was. */
export async function applyReading(draft: Draft, application: Application): Promise<IdEdits> {
  const { db, client, reading, ids, overtaken, lastRead, setUpLastId } = application;
  const { state } = draft;
  const { url } = client.settings;
  const { key, dialect } = client.metastore;
  const root = reading.metastore;
  const access = new AccessWriter(draft);
  const pass: Pass = {
    draft,
    reading,
    ids,
    idEdits: new Map(),
    access,
    returned: new Map(),
    overtaken,
    isFirst: !state.upstream,
  };

  if (state.upstream) draft.edit('upstream', state.upstream, { url });
  else draft.add('upstream', { url, key });
  const matched = await matchObjects(state, root, ids);
  if (pass.isFirst) await removeDefaults(draft, matched, setUpLastId);
  const listed = await mirrorPrincipals(pass);
  await mirrorMembers(pass, listed);
  const kept = await mirrorObjects(pass, matched);
  await restoreGrants(db, draft, pass.returned);

  const wasSeen = (id: number): boolean => matched.has(id) || id > draft.before.lastId;
  const described: Seen[] = [];
  await walk(root, (seen) => {
    const id = seen.id as number;
    if (!overtaken.has(id)) {
      access.setOwner(state.securable(id), seen);
      access.setGrants(state.securable(id), seen);
    }
    const object = state.securable(id);
    if (seen.bindings) mirrorBindings(draft, object, seen.bindings);
    if (seen.assets) mirrorLinks(draft, object, 'ASSET', seen.assets, wasSeen);
    if (!seen.browseOnly) mirrorLinks(draft, object, 'BUILT ON', seen.builtOn ?? [], wasSeen);
    mirrorSources(draft, object, seen, wasSeen);
    if (seen.details ?? seen.changedDetails) described.push(seen);
  });
  await mirrorDetails(draft, described);
  await retireUnlisted(pass, listed, dialect === 'open-source');
  if (pass.isFirst) removeUnboundWorkspaces(draft);
  if (reading.workspace) ensureWorkspace(draft, reading.workspace);
  await mirrorGaps(draft, root, kept, lastRead);
  return pass.idEdits;
}
