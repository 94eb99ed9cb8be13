import type { Draft } from '@/lib/commands/draft';
import { setLink } from '@/lib/commands/securables';
import type { LinkKind, Securable, Source, Workspace } from '@/lib/evaluator/facts';
import { lookUp, lookUpWorkspace, type ObjectRef } from '@/lib/evaluator/names';
import type { UpstreamBinding } from '../client/client';
import { usesSources } from '../crawl/crawl';
import type { Seen } from '../crawl/reading';

/** A workspace's API tells no other workspace's name, so each goes by its id. */
export function ensureWorkspace(draft: Draft, name: string): Workspace {
  return lookUpWorkspace(draft.state, name) ?? draft.add('workspace', { name });
}

export function mirrorBindings(draft: Draft, { id: securableId }: Securable, bindings: UpstreamBinding[]): void {
  const wanted = new Map(bindings.map(({ workspace, readOnly }) => [ensureWorkspace(draft, workspace).id, readOnly]));
  for (const binding of draft.state.bindingsOf.at(securableId)) {
    const readOnly = wanted.get(binding.workspaceId);
    wanted.delete(binding.workspaceId);
    if (readOnly === undefined) draft.remove('binding', [binding]);
    else draft.edit('binding', binding, { readOnly });
  }
  for (const [workspaceId, readOnly] of wanted) draft.add('binding', { securableId, workspaceId, readOnly });
}

/** Whether the sync saw this object. Upstream may leave any other out of what it says of a view or a share. */
type WasSeen = (securableId: number) => boolean;

export function mirrorSources(draft: Draft, object: Securable, seen: Seen, wasSeen: WasSeen): void {
  const { state } = draft;
  if (seen.browseOnly || seen.lacks?.some(({ part }) => part === 'OBJECT')) return;
  const existing = state.sourcesOf.at(object.id);
  const isRedefined = seen.changedDetails && 'definition' in seen.changedDetails;
  const wanted = new Map<number, Source['privilege']>();
  const unfound = new Set<string | null>();
  for (const ref of seen.sources ?? []) {
    const target = lookUp(state, ref);
    if (target) wanted.set(target.id, ref.kind === 'TABLE' ? 'SELECT' : 'EXECUTE');
    else unfound.add(ref.name);
  }
  const stays = ({ targetId, lostName }: Source): boolean => {
    if (targetId !== null) return wanted.delete(targetId) || (!isRedefined && !wasSeen(targetId));
    const isBack = seen.sources?.some(({ name }) => name === lostName) && !unfound.has(lostName);
    // A dropped source still breaks the view, whether or not upstream goes on listing it.
    return unfound.delete(lostName) || (!isRedefined && !isBack);
  };
  draft.remove(
    'source',
    existing.filter((source) => !stays(source)),
  );
  for (const [targetId, privilege] of wanted) {
    draft.add('source', { securableId: object.id, privilege, targetId, lostName: null });
  }
  const sourcesUnknown = usesSources(seen) && (!seen.sources || unfound.size > 0);
  if (object.sourcesUnknown !== sourcesUnknown) draft.edit('securable', object, { sourcesUnknown });
}

export function mirrorLinks(draft: Draft, object: Securable, kind: LinkKind, to: ObjectRef[], wasSeen: WasSeen): void {
  const wanted = new Set(to.flatMap((ref) => lookUp(draft.state, ref)?.id ?? []));
  const links = draft.state.linksFrom.at(object.id).filter((link) => link.kind === kind);
  draft.remove(
    'link',
    links.filter(({ toId }) => !wanted.delete(toId) && wasSeen(toId)),
  );
  for (const toId of wanted) setLink(draft, kind, object.id, toId, true);
}
