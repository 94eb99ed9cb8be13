import { DESCRIBED_KINDS } from '@/lib/commands/attributes';
import { decodeDetails, type Details, type DetailSections } from '@/lib/commands/details';
import type { Detail, Securable, Source } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import type { Undoing } from './undoing';

const REDEFINABLE = ['VIEW', 'METRIC VIEW', 'MATERIALIZED VIEW'];
const SHAPE_FIELDS = ['kind', 'subtype', 'path', 'sourcesUnknown'] as const;

/** What an entry changed in the make-up of an object that it did not create. */
export interface Former {
  id: number;
  /** Null when the entry left the object's own fact alone. */
  object: Securable | null;
  /** The sections that it changed, and what they held before and after. */
  sections: (keyof DetailSections)[];
  was: Details;
  is: Details;
  /** All that it read before; null when the entry neither added nor removed a source. */
  sources: Source[] | null;
  /** No command can undo it: it was dropped, replaced, or described anew by an import. */
  isReplaced: boolean;
}

/** Containers come before what is in them, since their ids are lower. */
export function formersOf(undoing: Undoing): Former[] {
  const formers = new Map<number, Former>();
  const of = (id: number): Former =>
    memo(formers, id, () => ({ id, object: null, sections: [], was: {}, is: {}, sources: null, isReplaced: false }));

  for (const { before, after } of undoing.changes('securable')) {
    if (!before) continue;
    of(before.id).object = before;
    of(before.id).isReplaced = !after || SHAPE_FIELDS.some((field) => before[field] !== after[field]);
  }
  for (const { before, after } of undoing.changes('detail')) {
    const { securableId, section } = (before ?? after) as Detail;
    if (undoing.addedIds.has(securableId)) continue;
    const former = of(securableId);
    former.sections.push(section as keyof DetailSections);
    Object.assign(former.was, decodeDetails(before ? [before] : []));
    Object.assign(former.is, decodeDetails(after ? [after] : []));
  }
  for (const { before, after } of undoing.changes('source')) {
    const { securableId } = (before ?? after) as Source;
    if ((before && after) || undoing.addedIds.has(securableId)) continue;
    const former = of(securableId);
    former.sources ??= undoing.state.sourcesOf.at(securableId).filter(({ id }) => !undoing.addedIds.has(id));
    if (before) former.sources.push(before);
  }
  for (const { kind, fromId } of [...undoing.added('link'), ...undoing.removed('link')]) {
    if (kind === 'BUILT ON' && !undoing.addedIds.has(fromId)) of(fromId).isReplaced = true;
  }
  for (const former of formers.values()) former.isReplaced ||= !hasCommands(undoing.object(former.id), former);
  return [...formers.values()].sort((a, b) => a.id - b.id);
}

function hasCommands({ kind }: Securable, { sections, was, is, sources }: Former): boolean {
  if (sections.includes('properties') && !DESCRIBED_KINDS.includes(kind)) return false;
  const [oldColumns, newColumns] = [was, is].map(({ columns = [] }) =>
    JSON.stringify(columns.map(({ name, type }) => [name, type])),
  );
  if (kind !== 'TABLE' && oldColumns !== newColumns) return false;
  if (sections.includes('definition') && was.definition === undefined) return false;
  if (!sections.includes('definition') && !sources) return true;
  return REDEFINABLE.includes(kind) && (sources ?? []).every(({ targetId }) => targetId !== null);
}
