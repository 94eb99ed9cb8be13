import { z } from 'zod';
import { decodeDetails, type Pair } from '@/lib/commands/details';
import { askablePrivileges } from '@/lib/evaluator/applicability';
import { refusalToGrant, refusalToRevoke, runsWithOwnersRights, type Refusal } from '@/lib/evaluator/authority';
import { privilegeToGetData } from '@/lib/evaluator/exposure';
import type { Principal } from '@/lib/evaluator/facts';
import { isKind, rulesOf } from '@/lib/evaluator/kinds';
import { levelsOf } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import { presetsFor, type Preset } from '@/lib/evaluator/presets';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { Reader } from '@/lib/gate/gate';
import { whenFields } from '@/lib/history/past';
import { objectFields } from '@/lib/questions/fields';
import { nodeOf, sectionOf, type Section, type TreeNode } from './tree';

export const objectInput = z.strictObject({ ...objectFields, ...whenFields });

/** What the top of an object's page and its dialogs need. */
export interface ObjectSummary extends TreeNode {
  /** False for an imported kind that we do not know. */
  recognised: boolean;
  /** Null when an import did not say. */
  owner: Pick<Principal, 'name' | 'kind'> | null;
  comment: string | null;
  tags: Pair[];
  /** Its catalog and schema. */
  ancestors: TreeNode[];
  /** Null for the metastore. */
  section: Section | null;
  bindable: boolean;
  isolated: boolean;
  runsWithOwnersRights: boolean;
  /** The privilege that gets at its data or results; null where it has none. */
  dataPrivilege: Privilege | null;
  canReadMetadata: boolean;
  /** Why the caller may not, or null. */
  refusals: { grant: Refusal; transfer: Refusal; request: Refusal };
  /** Everything that can be granted here. `acts` is false for what only passes down. */
  grantable: { privilege: Privilege; acts: boolean; refusal: Refusal }[];
  /** What can be checked or requested. */
  askable: Privilege[];
  presets: Preset[];
}

export async function objectSummary(
  { viewer, state, store }: Reader,
  ref: z.output<typeof objectInput>,
): Promise<ObjectSummary> {
  const object = viewer.find(ref);
  const place = placeOf(state, object);
  const levels = levelsOf(state, object);
  const owner = object.ownerId === null ? null : state.principal(object.ownerId);
  const askable = askablePrivileges(place);
  const { comment = null, tags = [] } = decodeDetails(await store.readDetails([object.id]));
  return {
    ...nodeOf(viewer, object),
    recognised: isKind(object.kind),
    owner: owner && { name: owner.name, kind: owner.kind },
    comment,
    tags,
    ancestors: levels.slice(0, -1).map((level) => nodeOf(viewer, level)),
    section: levels[0] ? sectionOf(levels[0].kind) : null,
    bindable: rulesOf(object.kind).bindable ?? false,
    isolated: object.isolated,
    runsWithOwnersRights: runsWithOwnersRights(object),
    dataPrivilege: privilegeToGetData(object),
    canReadMetadata: viewer.readsMetadata(object),
    refusals: {
      grant:
        place.shape.privileges.length > 0 ? refusalToGrant(viewer, object) : 'No privilege can be granted on this.',
      transfer: refusalToRevoke(viewer, object),
      request: askable.length > 0 ? null : 'There is no privilege to ask for on this.',
    },
    grantable: place.shape.privileges.map((privilege) => ({
      privilege,
      acts: !askable.includes(privilege) || place.shape.actions.includes(privilege),
      refusal: refusalToGrant(viewer, object, privilege),
    })),
    askable,
    presets: presetsFor(place.shape),
  };
}
