import type { Securable } from '@/lib/evaluator/facts';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Details } from './details';

/** The details of an object that the viewer sees, without what it may not read. */
export function visibleDetails(viewer: Viewer, object: Securable, details: Details): Details {
  const visible = { ...details };
  if (!viewer.readsMetadata(object)) delete visible.policy;
  if (!viewer.seesBody(object)) {
    delete visible.definition;
    delete visible.versions;
    delete visible.aliases;
  }
  if (visible.versions) visible.versions = visible.versions.filter(({ dropped }) => !dropped);
  if (visible.attributes && viewer.onlyBrowses(object)) delete visible.attributes;
  if (object.filtered && !viewer.readsMetadata(object)) {
    // Filters and masks name functions, which may be hidden.
    visible.rowFilter &&= WITHHELD;
    visible.columns &&= visible.columns.map((column) => (column.mask ? { ...column, mask: WITHHELD } : column));
  }
  return visible;
}

const WITHHELD = '(set)';
