import { isDeepStrictEqual } from 'node:util';
import { decodeDetails, type DetailReader, type Details } from '@/lib/commands/details';
import type { Draft } from '@/lib/commands/draft';
import type { Detail } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { Pacer } from '@/lib/pacer';
import type { MirroredDetails } from '../client/objects';
import type { Seen } from '../crawl/reading';

const SECTIONS = ['comment', 'columns', 'definition', 'rowFilter'] as const;
const OBJECTS_PER_QUERY = 200;

function detailsOf({ details = '{}' }: Seen): MirroredDetails {
  return JSON.parse(details) as MirroredDetails;
}

/** The sections that differ. A column's tags are not read from upstream, and so stay. */
function differenceOf(upstream: MirroredDetails, stored: Details): MirroredDetails | undefined {
  const tagsOf = new Map(stored.columns?.map(({ name, tags }) => [name, tags]));
  const columns = upstream.columns?.map((column) => {
    const tags = tagsOf.get(column.name);
    return tags ? { ...column, tags } : column;
  });
  const wanted = { ...upstream, columns };
  const differing = SECTIONS.filter((section) => !isDeepStrictEqual(wanted[section], stored[section]));
  return differing.length > 0 ? Object.fromEntries(differing.map((section) => [section, wanted[section]])) : undefined;
}

/** Replaces each object's `details` with `changedDetails`. It reads them all, so it is done before the write begins. */
export async function keepChangedDetails(readDetails: DetailReader, matched: ReadonlyMap<number, Seen>): Promise<void> {
  const ids = [...matched.keys()];
  const pacer = new Pacer();
  for (let start = 0; start < ids.length; start += OBJECTS_PER_QUERY) {
    const batch = ids.slice(start, start + OBJECTS_PER_QUERY);
    const rows = new Map<number, Detail[]>();
    for (const row of await readDetails(batch)) memo(rows, row.securableId, () => []).push(row);
    for (const id of batch) {
      const seen = matched.get(id) as Seen;
      if (!seen.browseOnly) seen.changedDetails = differenceOf(detailsOf(seen), decodeDetails(rows.get(id) ?? []));
      seen.details = undefined;
    }
    await pacer.pause();
  }
}

export async function mirrorDetails(draft: Draft, objects: readonly Seen[]): Promise<void> {
  const pacer = new Pacer();
  await draft.fetchDetails(objects.map(({ id }) => id as number));
  for (const seen of objects) {
    const { id, changedDetails: details = detailsOf(seen) } = seen;
    for (const section of SECTIONS)
      if (section in details) await draft.setDetail(id as number, section, details[section]);
    if (pacer.isDue) await pacer.pause();
  }
}
