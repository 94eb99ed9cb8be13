import { z } from 'zod';
import { objectRef } from '@/lib/commands/schema';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { whenFields } from '@/lib/history/past';
import { filterField, matching, pageFields, pageOf, sortKey, type Page } from '@/lib/paging';

const SECTIONS = ['catalogs', 'external', 'sharing'] as const;
export type Section = (typeof SECTIONS)[number];

export function sectionOf(topKind: string): Section {
  if (topKind === 'CATALOG') return 'catalogs';
  return ['SHARE', 'RECIPIENT', 'PROVIDER', 'CLEAN ROOM'].includes(topKind) ? 'sharing' : 'external';
}

export interface TreeNode extends ObjectRef {
  subtype: string | null;
  /** It is a catalog or schema. Whether anything is in it is not told, since that may be hidden. */
  hasChildren: boolean;
  browseOnly: boolean;
}

export function nodeOf(viewer: Viewer, object: Securable): TreeNode {
  const { kind, name } = refOf(viewer.state, object);
  return {
    kind,
    name,
    subtype: object.subtype,
    hasChildren: object.kind === 'CATALOG' || object.kind === 'SCHEMA',
    browseOnly: viewer.onlyBrowses(object),
  };
}

/** Without `parent`, what lies directly in the metastore. */
export const childrenInput = z.strictObject({
  parent: objectRef.optional(),
  section: z.enum(SECTIONS).optional(),
  kinds: z.array(objectRef.shape.kind).max(50).optional(),
  filter: filterField,
  ...whenFields,
  ...pageFields,
});

export function listChildren({ viewer, state }: Reader, input: z.output<typeof childrenInput>): Page<TreeNode> {
  const { parent, section, kinds } = input;
  let children = viewer.children(parent ? viewer.find(parent) : state.securable(METASTORE_ID));
  if (section && !parent) children = children.filter(({ kind }) => sectionOf(kind) === section);
  if (kinds) children = children.filter(({ kind }) => kinds.includes(kind));
  const shown = matching(children, input.filter, ({ name }) => name);
  return pageOf(
    shown,
    input,
    ({ name, kind }) => sortKey(name, kind),
    (child) => nodeOf(viewer, child),
  );
}
