import { recordSources, restoreLostSources, type FoundSource } from '@/lib/commands/definitions';
import type { DetailSections } from '@/lib/commands/details';
import { nameHolder, setLink } from '@/lib/commands/securables';
import { refuseOverlap, requirePath } from '@/lib/commands/storage';
import { enforce, refusalToAlter, refusalToRestore } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Securable, Source } from '@/lib/evaluator/facts';
import { inWords, lookUp, refOf } from '@/lib/evaluator/names';
import type { Former } from './former';
import type { Undoing } from './undoing';

/** The sections that a replacement sets. The others keep their own commands, and so their own rules: see details.ts. */
const IS_MAKE_UP: Record<keyof DetailSections, boolean> = {
  columns: true,
  definition: true,
  properties: true,
  rowFilter: true,
  aliases: false,
  allowlist: false,
  attributes: false,
  comment: false,
  notebooks: false,
  policy: false,
  tags: false,
  versions: false,
};

export function requireRestorer(undoing: Undoing, formers: readonly Former[]): void {
  if (formers.some(({ isReplaced }) => isReplaced)) enforce(refusalToRestore(undoing.draft.viewer()));
}

/** Brings back dropped objects under their old ids, and puts replaced ones back as they were. */
export async function restoreObjects(undoing: Undoing, formers: readonly Former[]): Promise<void> {
  const { draft, state, removedIds } = undoing;
  const replaced = formers.filter(({ isReplaced }) => isReplaced);
  for (const { id, object } of replaced) {
    if (removedIds.has(id)) bringBack(undoing, object as Securable);
    else reshape(undoing, undoing.object(id), object);
    await undoing.pace();
  }
  for (const { securableId, workspaceId, readOnly } of undoing.removed('binding')) {
    if (removedIds.has(securableId)) draft.add('binding', { securableId, workspaceId, readOnly });
  }
  for (const { kind, fromId, toId } of undoing.removed('link')) {
    if (kind === 'BUILT ON') setLink(draft, kind, fromId, undoing.object(toId).id, true);
  }

  for (const { id, sections, was, sources } of replaced) {
    for (const section of sections) {
      if (removedIds.has(id) || IS_MAKE_UP[section]) await draft.setDetail(id, section, was[section]);
    }
    const object = state.securable(id);
    if (sources) await restoreSources(undoing, object, sources);
    if (removedIds.has(id) && !state.children.get(id)) restoreLostSources(draft, object);
    requireFreePath(undoing, object);
    await undoing.pace();
  }
}

/** Before what they were built on is dropped. */
export function removeFoundations(undoing: Undoing): void {
  for (const { kind, fromId, toId } of undoing.added('link')) {
    if (kind === 'BUILT ON' && undoing.survives(fromId)) setLink(undoing.draft, kind, fromId, toId, false);
  }
}

function bringBack(undoing: Undoing, object: Securable): void {
  const { draft, state } = undoing;
  const parent = undoing.object(object.parentId);
  if (undoing.survives(parent.id)) enforce(refusalToAlter(draft.viewer(), parent));
  const holder = nameHolder(state, parent.id, object.kind, object.name);
  if (holder) fail('ALREADY_EXISTS', `The name of ${inWords(refOf(state, holder))} is taken again.`);
  const restored: Securable = { ...object, ownerId: object.ownerId && undoing.principal(object.ownerId).id };
  draft.restore('securable', restored);
}

function reshape({ draft }: Undoing, object: Securable, former: Securable | null): void {
  enforce(refusalToAlter(draft.viewer(), object));
  if (!former) return;
  const { kind, subtype, path, sourcesUnknown, filtered } = former;
  draft.edit('securable', object, { kind, subtype, path, sourcesUnknown, filtered });
}

function requireFreePath({ draft, state }: Undoing, object: Securable): void {
  if (object.path === null) return;
  const foundation = state.linksFrom.at(object.id).find(({ kind }) => kind === 'BUILT ON');
  const viewer = draft.viewer();
  if (object.kind !== 'EXTERNAL LOCATION')
    requirePath(viewer, object.path, foundation && state.securable(foundation.toId));
  refuseOverlap(viewer, object.kind, object.path, object);
}

/** A source that has been dropped since is lost, as it would have been, unless another object has its name. */
async function restoreSources(undoing: Undoing, object: Securable, sources: readonly Source[]): Promise<void> {
  const { draft, state } = undoing;
  const found: FoundSource[] = [];
  const lost: Omit<Source, 'id'>[] = [];
  for (const { privilege, targetId, lostName } of sources) {
    const survivor = targetId === null ? undefined : state.securables.get(targetId);
    const name = survivor ? '' : (lostName ?? (await undoing.nameOfDropped(targetId as number)));
    const target = survivor ?? lookUp(state, { kind: privilege === 'EXECUTE' ? 'FUNCTION' : 'TABLE', name });
    if (target) found.push({ privilege, target });
    else lost.push({ securableId: object.id, privilege, targetId: null, lostName: name });
  }
  recordSources(draft, object, found);
  for (const source of lost) draft.add('source', source);
}
