import { z } from 'zod';
import { requireAskable } from '@/lib/evaluator/applicability';
import { caveatsForEveryone, type Caveat } from '@/lib/evaluator/caveats';
import { placeOf } from '@/lib/evaluator/place';
import { whoCan } from '@/lib/evaluator/who-can';
import type { Reader } from '@/lib/gate/gate';
import { timedQuestion, whenFields } from '@/lib/history/past';
import { filterField, matching, pageFields, pageOf, type Page } from '@/lib/paging';
import { objectFields, privilegeField } from './fields';
import type { Person } from './tally';

export const whoCanInput = z.strictObject({
  privilege: privilegeField,
  ...objectFields,
  filter: filterField,
  ...whenFields,
  ...pageFields,
});

export function listWhoCan(
  { viewer, state }: Reader,
  input: z.output<typeof whoCanInput>,
): Page<Person> & { caveats: Caveat[] } {
  const object = viewer.find(input);
  viewer.requireMetadata(object);
  const place = placeOf(state, object);
  const privilege = requireAskable(state, place, input.privilege);
  const people = matching(whoCan(viewer.context, privilege, object), input.filter, ({ name }) => name);
  return {
    ...pageOf(
      people,
      input,
      ({ name }) => name,
      ({ name, kind }) => ({ name, kind }),
    ),
    caveats: caveatsForEveryone(viewer, place, privilege),
  };
}

export const whoCanQuestion = timedQuestion({
  input: whoCanInput,
  run: listWhoCan,
  table: ({ items }) => ({ columns: ['name', 'kind'], rows: items.map(({ name, kind }) => [name, kind]) }),
});
