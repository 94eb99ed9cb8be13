import { z } from 'zod';
import { decodeDetails } from '@/lib/commands/details';
import { objectRef } from '@/lib/commands/schema';
import { METASTORE_ID, type Principal, type Securable } from '@/lib/evaluator/facts';
import { fullName, refOf, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { shareDelivers } from '@/lib/evaluator/sharing';
import type { Reader } from '@/lib/gate/gate';
import { filterField, matching, pageFields, pageOf, sortKey, type Page } from '@/lib/paging';
import { RELATIONS, type RelationName } from './relations';

export const relatedInput = objectRef.extend({
  relation: z.enum(Object.keys(RELATIONS) as RelationName[]),
  filter: filterField,
  ...pageFields,
});

type Owner = Pick<Principal, 'kind' | 'name'>;

export interface RelatedObject extends ObjectRef {
  /** Null where a share or recipient gives the name of something that the caller does not see. */
  about: { subtype: string | null; owner: Owner | null; path: string | null; comment: string | null } | null;
  /** It is in a share whose owner cannot read it, so no recipient can. */
  undelivered: boolean;
}

/** One page of what an object holds, reads, carries or is shared with. `limited`: more could be hidden from the caller. */
export async function listRelated(
  { viewer, state, store }: Reader,
  input: z.infer<typeof relatedInput>,
): Promise<Page<RelatedObject> & { limited: boolean }> {
  const object = viewer.find(input);
  const areChildren = input.relation === 'children';
  const nameOf = (other: Securable): string => (areChildren ? other.name : fullName(state, other));
  const keyOf = (other: Securable): string => sortKey(nameOf(other), other.kind);

  const found = matching(RELATIONS[input.relation](viewer, object), input.filter, nameOf);
  // Children come sorted, and may be very many.
  const sorted = areChildren
    ? found
    : [...new Map(found.map((other) => [keyOf(other), other]))]
        .sort(([a], [b]) => compareText(a, b))
        .map(([, other]) => other);
  const page = pageOf(sorted, input, keyOf, (other) => other);

  const rows = await store.readDetails(page.items.map(({ id }) => id));
  const comments = new Map(
    rows.filter(({ section }) => section === 'comment').map((row) => [row.securableId, decodeDetails([row]).comment]),
  );
  const items = page.items.map((other): RelatedObject => {
    const { id, subtype, path, ownerId } = other;
    const owner = ownerId === null ? null : state.principal(ownerId);
    return {
      ...refOf(state, other),
      about: viewer.sees(other)
        ? { subtype, path, owner: owner && { kind: owner.kind, name: owner.name }, comment: comments.get(id) ?? null }
        : null,
      undelivered:
        input.relation === 'assets' && object.kind === 'SHARE' && !shareDelivers(viewer.context, object, other),
    };
  });
  const seesAllChildren = areChildren && object.id !== METASTORE_ID && viewer.readsMetadata(object);
  return { ...page, items, limited: !viewer.hasFullView && !seesAllChildren };
}
