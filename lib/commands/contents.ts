import {
  enforce,
  privilegeToTrace,
  refusalToAddAsset,
  refusalToRemoveAsset,
  refusalToUse,
} from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID } from '@/lib/evaluator/facts';
import { inWords, lookUp, refOf } from '@/lib/evaluator/names';
import { privilegeToRead } from '@/lib/evaluator/sharing';
import type { Draft } from './draft';
import type { CommandOf } from './schema';
import { findLink, requireKind, setLink } from './securables';

export function setAsset(draft: Draft, command: CommandOf<'setAsset'>): void {
  const { state } = draft;
  const viewer = draft.viewer();
  const holder = viewer.find(command.object);
  // A manager can always take an asset out, even one that has since been hidden from it.
  const named = command.present || refusalToRemoveAsset(viewer, holder) ? undefined : lookUp(state, command.asset);
  const asset = named && findLink(state, 'ASSET', holder.id, named.id) ? named : viewer.find(command.asset);
  enforce(command.present ? refusalToAddAsset(viewer, holder, asset) : refusalToRemoveAsset(viewer, holder));
  requireKind(state, holder, ['SHARE', 'CLEAN ROOM'], 'Holding assets');
  if (!privilegeToRead(asset)) {
    fail(
      'NOT_APPLICABLE',
      `An asset is a table, view, volume, model or schema, unlike ${inWords(refOf(state, asset))}.`,
    );
  }
  setLink(draft, 'ASSET', holder.id, asset.id, command.present);
}

export function setLineage(draft: Draft, command: CommandOf<'setLineage'>): void {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  const other = viewer.find(command.other);
  const reading = privilegeToTrace(other);
  enforce(refusalToUse(viewer, 'MODIFY', object));
  if (command.present && reading) enforce(refusalToUse(viewer, reading, other));
  requireKind(draft.state, object, ['EXTERNAL METADATA'], 'Adding lineage');
  if (!reading) requireKind(draft.state, other, ['EXTERNAL METADATA'], 'Lineage');
  if (other.id === object.id) fail('INVALID', 'A lineage edge joins two different objects.');
  setLink(draft, command.direction, object.id, other.id, command.present);
}

function withItem<Item>(items: Item[], item: Item, present: boolean, isSame: (other: Item) => boolean): Item[] {
  if (!present) return items.filter((other) => !isSame(other));
  return items.some(isSame) ? items : [...items, item];
}

export async function setNotebook(
  draft: Draft,
  { object: ref, notebook, present }: CommandOf<'setNotebook'>,
): Promise<void> {
  const viewer = draft.viewer();
  const object = viewer.find(ref);
  enforce(refusalToUse(viewer, 'MODIFY CLEAN ROOM', object));
  const { notebooks = [] } = await draft.details(object.id);
  await draft.setDetail(
    object.id,
    'notebooks',
    withItem(notebooks, notebook, present, (other) => other === notebook),
  );
}

export async function setAllowlistEntry(
  draft: Draft,
  { entry, present }: CommandOf<'setAllowlistEntry'>,
): Promise<void> {
  enforce(refusalToUse(draft.viewer(), 'MANAGE ALLOWLIST', draft.state.securable(METASTORE_ID)));
  const { allowlist = [] } = await draft.details(METASTORE_ID);
  const edited = withItem(allowlist, entry, present, ({ type, value }) => type === entry.type && value === entry.value);
  await draft.setDetail(METASTORE_ID, 'allowlist', edited);
}

export async function addVersion(draft: Draft, command: CommandOf<'addVersion'>): Promise<void> {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  enforce(refusalToUse(viewer, 'CREATE MODEL VERSION', object));
  const { versions = [] } = await draft.details(object.id);
  const version = { version: versions.length + 1, createdAt: draft.now, comment: command.comment || undefined };
  await draft.setDetail(object.id, 'versions', [...versions, version]);
}
