import { z } from 'zod';
import { levelsOf } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import type { Privilege } from '@/lib/evaluator/privileges';
import { pageFields } from '@/lib/paging';
import { objectFields } from '@/lib/questions/fields';
import { question } from '@/lib/questions/question';
import { entriesTable, listEntries, type Entries } from './entries';
import { Sight } from './sight';

/** On a container these bear on all that is in it, whatever its kind. */
const FOR_ALL_CONTENTS: readonly Privilege[] = ['USE CATALOG', 'USE SCHEMA', 'BROWSE'];

export interface History extends Entries {
  /** The changes to a container are left out, since the caller may not read its metadata. */
  limited: boolean;
}

/** Newest first: the changes to an object, and those to its containers that can alter access to it. */
export const historyQuestion = question({
  input: z.strictObject({ ...objectFields, ...pageFields }),
  async run(reader, input): Promise<History> {
    const { viewer, state } = reader;
    const object = viewer.find(input);
    viewer.requireMetadata(object);
    const sight = await Sight.of(reader);
    const containers = levelsOf(state, object).slice(0, -1);
    const ids = containers.map(({ id }) => id).filter((id) => sight.shows(id));
    const privileges = [...FOR_ALL_CONTENTS, ...placeOf(state, object).shape.privileges];
    const selection = { objectIds: [object.id], containers: { ids, privileges }, admits: sight.shows.bind(sight) };
    return { ...(await listEntries(reader, sight, selection, input)), limited: ids.length < containers.length };
  },
  table: ({ items }) => entriesTable(items),
});
