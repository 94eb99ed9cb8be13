import { z } from 'zod';
import { requireAskable } from '@/lib/evaluator/applicability';
import { caveatsForEveryone, type Caveat } from '@/lib/evaluator/caveats';
import type { Crowd, Roster } from '@/lib/evaluator/census';
import type { Principal } from '@/lib/evaluator/facts';
import { partitionPoint } from '@/lib/evaluator/order';
import { placeOf } from '@/lib/evaluator/place';
import { Crowds } from '@/lib/evaluator/who-can';
import type { Reader } from '@/lib/gate/gate';
import { timedQuestion, whenFields } from '@/lib/history/past';
import {
  decodeCursor,
  filterField,
  matching,
  pageFields,
  pageOf,
  pageSize,
  type Page,
  type PageRequest,
} from '@/lib/paging';
import { objectFields, privilegeField } from '@/lib/questions/fields';
import type { Person } from './tally';

export const whoCanInput = z.strictObject({
  privilege: privilegeField,
  ...objectFields,
  filter: filterField,
  ...whenFields,
  ...pageFields,
});

/** Those on the wanted page and the next one after it, so that nobody else need be listed. */
function around({ people }: Roster, crowd: Crowd, request: PageRequest): Principal[] {
  const after = request.cursor ? decodeCursor(request.cursor) : null;
  const size = pageSize(request);
  const found: Principal[] = [];
  let slot = after === null ? 0 : partitionPoint(people, ({ name }) => name <= after);
  for (; slot < people.length && found.length <= size; slot++)
    if (crowd.has(slot)) found.push(people[slot] as Principal);
  return found;
}

export function listWhoCan(
  { viewer, state }: Reader,
  input: z.output<typeof whoCanInput>,
): Page<Person> & { caveats: Caveat[] } {
  const object = viewer.find(input);
  viewer.requireMetadata(object);
  const place = placeOf(state, object);
  const privilege = requireAskable(state, place, input.privilege);
  const crowds = new Crowds(viewer.context);
  const { roster } = crowds.census;
  const crowd = crowds.whoCan(privilege, place);
  const people = input.filter
    ? matching(roster.peopleIn(crowd), input.filter, ({ name }) => name)
    : around(roster, crowd, input);
  return {
    ...pageOf(
      people,
      input,
      ({ name }) => name,
      ({ name, kind }) => ({ name, kind }),
    ),
    total: input.filter ? people.length : crowd.size(),
    caveats: caveatsForEveryone(viewer, place, privilege),
  };
}

export const whoCanQuestion = timedQuestion({
  input: whoCanInput,
  run: listWhoCan,
  table: ({ items }) => ({ columns: ['name', 'kind'], rows: items.map(({ name, kind }) => [name, kind]) }),
});
