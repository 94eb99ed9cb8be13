import { requireGrantable } from '@/lib/evaluator/applicability';
import { enforce, refusalToDescribe, refusalToTag } from '@/lib/evaluator/authority';
import type { Securable } from '@/lib/evaluator/facts';
import { placeOf } from '@/lib/evaluator/place';
import { findColumn } from './columns';
import type { Pair } from './details';
import type { Draft } from './draft';
import { enforceAssign, requireAllowedValue } from './governed-tags';
import type { CommandOf } from './schema';
import { noSuchVersion } from './versions';
import { visibleDetails } from './visible-details';

interface Annotations {
  comment?: string;
  tags?: Pair[];
}

/** An object, or one of its columns or versions, open for editing. */
interface Part {
  object: Securable;
  annotations: Annotations;
  save(): Promise<void>;
}

async function openPart(
  draft: Draft,
  command: Pick<CommandOf<'comment'>, 'object' | 'column' | 'version'>,
): Promise<Part> {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  const details = visibleDetails(viewer, object, await draft.details(object.id));
  const { columns = [], versions = [] } = await draft.details(object.id);
  if (command.column !== undefined) {
    const annotations = findColumn(columns, command.column);
    return { object, annotations, save: () => draft.setDetail(object.id, 'columns', columns) };
  }
  if (command.version !== undefined) {
    const mayKnow = viewer.mayNameVersionsOf(object);
    const annotations = versions.find(({ version, dropped }) => mayKnow && !dropped && version === command.version);
    if (!annotations) noSuchVersion(command.version);
    return { object, annotations, save: () => draft.setDetail(object.id, 'versions', versions) };
  }
  const save = async (): Promise<void> => {
    await draft.setDetail(object.id, 'comment', details.comment);
    await draft.setDetail(object.id, 'tags', details.tags);
  };
  return { object, annotations: details, save };
}

export async function comment(draft: Draft, command: CommandOf<'comment'>): Promise<void> {
  const part = await openPart(draft, command);
  enforce(refusalToDescribe(draft.viewer(), part.object));
  part.annotations.comment = command.text || undefined;
  await part.save();
}

function enforceTagging(draft: Draft, object: Securable, keys: readonly string[]): void {
  const viewer = draft.viewer();
  enforce(refusalToTag(viewer, object));
  enforceAssign(viewer, keys);
  requireGrantable(draft.state, placeOf(draft.state, object), 'APPLY TAG');
}

export async function setTags(draft: Draft, command: CommandOf<'setTags'>): Promise<void> {
  const part = await openPart(draft, command);
  enforceTagging(
    draft,
    part.object,
    command.tags.map(({ key }) => key),
  );
  for (const tag of command.tags) requireAllowedValue(draft.state, tag);
  const tags = [...(part.annotations.tags ?? []), ...command.tags];
  part.annotations.tags = [...new Map(tags.map(({ key, value }) => [key, { key, value }])).values()];
  await part.save();
}

export async function unsetTags(draft: Draft, command: CommandOf<'unsetTags'>): Promise<void> {
  const part = await openPart(draft, command);
  enforceTagging(draft, part.object, command.keys);
  const kept = part.annotations.tags?.filter(({ key }) => !command.keys.includes(key));
  part.annotations.tags = kept?.length ? kept : undefined;
  await part.save();
}
