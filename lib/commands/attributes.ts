import { enforce, refusalToAlter, refusalToDescribe } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { compareText } from '@/lib/evaluator/order';
import type { Attribute } from './details';
import type { Draft } from './draft';
import { descriptiveProperties } from './properties';
import type { CommandOf } from './schema';
import { requireKind } from './securables';

const MAX_ATTRIBUTES_LENGTH = 1_000_000;

/** Not a catalog's, which hold its share and its authorized paths. */
export const DESCRIBED_KINDS = ['STORAGE CREDENTIAL', 'SERVICE CREDENTIAL', 'CONNECTION', 'EXTERNAL METADATA'];

export async function setProperties(draft: Draft, command: CommandOf<'setProperties'>): Promise<void> {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  enforce(refusalToAlter(viewer, object));
  requireKind(draft.state, object, DESCRIBED_KINDS, 'Changing the properties');
  await draft.setDetail(object.id, 'properties', descriptiveProperties(command.properties));
}

export async function setAttributes(draft: Draft, command: CommandOf<'setAttributes'>): Promise<void> {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  enforce(refusalToDescribe(viewer, object));
  const { attributes } = await draft.details(object.id);
  const kept = Object.entries({ ...attributes, ...command.attributes }).filter(
    (entry): entry is [string, Attribute] => entry[1] !== null,
  );
  // One order, so that the same attributes are always the same text.
  kept.sort(([a], [b]) => compareText(a, b));
  if (JSON.stringify(kept).length > MAX_ATTRIBUTES_LENGTH) {
    fail('INVALID', "An object's properties hold at most 1,000,000 characters in all.");
  }
  await draft.setDetail(object.id, 'attributes', kept.length > 0 ? Object.fromEntries(kept) : null);
}
