import * as authority from '@/lib/evaluator/authority';
import type { Refusal } from '@/lib/evaluator/authority';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { KIND_RULES, KINDS, type Kind } from '@/lib/evaluator/kinds';
import { refusalBeforeFirstSync, refusalToEdit } from '@/lib/evaluator/mirror';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';

type Rule = (viewer: Viewer, object: Securable) => Refusal;

function using(privilege: Privilege): Rule {
  return (viewer, object) => authority.refusalToUse(viewer, privilege, object);
}

/** For what is created in the metastore and rests on this object. */
function buildingWith(onMetastore: Privilege, onObject: Privilege): Rule {
  return (viewer, object) =>
    using(onMetastore)(viewer, viewer.state.securable(METASTORE_ID)) ?? using(onObject)(viewer, object);
}

const FOR_EVERY_KIND = {
  describe: authority.refusalToDescribe,
  tag: using('APPLY TAG'),
  rename: authority.refusalToRename,
  /** Dropping, row filters and masks. */
  alter: authority.refusalToAlter,
} satisfies Record<string, Rule>;

type OwnControl = 'redefine' | 'add' | 'remove' | 'grant' | 'revoke' | 'build';

const VIEW = { redefine: authority.refusalToRedefine };
const HOLDER = { add: authority.refusalToAddAsset, remove: authority.refusalToRemoveAsset };

/** `add` and `remove` are for what the object lists: assets, versions, edges. `build` creates something on it. */
const FOR_ONE_KIND = new Map<string, Partial<Record<OwnControl, Rule>>>([
  ['METASTORE', { add: using('MANAGE ALLOWLIST'), remove: using('MANAGE ALLOWLIST') }],
  ['VIEW', VIEW],
  ['MATERIALIZED VIEW', VIEW],
  ['METRIC VIEW', VIEW],
  ['MODEL', { add: using('CREATE MODEL VERSION') }],
  ['STORAGE CREDENTIAL', { build: buildingWith('CREATE EXTERNAL LOCATION', 'CREATE EXTERNAL LOCATION') }],
  ['SERVICE CREDENTIAL', { build: buildingWith('CREATE CONNECTION', 'CREATE CONNECTION') }],
  ['CONNECTION', { build: buildingWith('CREATE CATALOG', 'CREATE FOREIGN CATALOG') }],
  ['PROVIDER', { build: authority.refusalToMountShare }],
  ['EXTERNAL METADATA', { add: using('MODIFY'), remove: using('MODIFY') }],
  ['SHARE', { ...HOLDER, grant: authority.refusalToGrant, revoke: authority.refusalToRevoke }],
  ['CLEAN ROOM', HOLDER],
]);

export type Refusals = Record<keyof typeof FOR_EVERY_KIND, Refusal> & Partial<Record<OwnControl, Refusal>>;

export function refusalsOn(viewer: Viewer, object: Securable): Refusals {
  const rules: Record<string, Rule> = { ...FOR_EVERY_KIND, ...FOR_ONE_KIND.get(object.kind) };
  const off = (control: string): Refusal =>
    ['grant', 'revoke'].includes(control)
      ? refusalBeforeFirstSync(viewer.state)
      : refusalToEdit(viewer.state, 'securable');
  return Object.fromEntries(
    Object.entries(rules).map(([control, rule]) => [control, off(control) ?? rule(viewer, object)]),
  ) as Refusals;
}

/** The kinds that go in a container, each with the reason why the caller may not create one. */
export function creatableIn({ viewer }: Reader, ref: ObjectRef): { kinds: { kind: Kind; refusal: Refusal }[] } {
  const container = viewer.find(ref);
  const kinds = KINDS.flatMap((kind) => {
    const { parent, createdWith } = KIND_RULES[kind];
    return parent === container.kind && createdWith
      ? { kind, refusal: refusalToEdit(viewer.state, 'securable') ?? using(createdWith)(viewer, container) }
      : [];
  });
  return { kinds };
}
