import { z } from 'zod';
import { caveatsForEveryone, caveatsForIndirect, type Caveat } from '@/lib/evaluator/caveats';
import { emptyCrowd } from '@/lib/evaluator/census';
import { indirectAvenues, privilegeToGetData, selfGrantAvenues, type Avenue } from '@/lib/evaluator/exposure';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { placeOf } from '@/lib/evaluator/place';
import { Crowds } from '@/lib/evaluator/who-can';
import type { Reader } from '@/lib/gate/gate';
import { timedQuestion, whenFields } from '@/lib/history/past';
import { filterField, matching, pageFields, pageOf, sortKey, type Page } from '@/lib/paging';
import { objectFields } from '@/lib/questions/fields';

const exposureInput = z.strictObject({
  ...objectFields,
  by: z.enum(['indirect', 'self-grant']).default('indirect'),
  filter: filterField,
  ...whenFields,
  ...pageFields,
});

interface Exposed {
  name: string;
  kind: PrincipalKind | 'RECIPIENT';
  routes: { via: Avenue['via']; through: ObjectRef; sentence: string }[];
}

function listExposure(
  { viewer, state }: Reader,
  input: z.output<typeof exposureInput>,
): Page<Exposed> & { limited: boolean; caveats: Caveat[] } {
  const { context } = viewer;
  const object = viewer.find(input);
  viewer.requireMetadata(object);
  const crowds = new Crowds(context);
  const isIndirect = input.by === 'indirect';
  const avenues = isIndirect
    ? [...indirectAvenues(context, crowds, object)].flatMap(([avenue, carrier]) =>
        viewer.seesAllGrantsOn(avenue.through) && viewer.sees(carrier) ? avenue : [],
      )
    : selfGrantAvenues(context, crowds, object).filter(({ via }) => via !== 'ACCOUNT ADMIN' || viewer.seesDirectory);

  const { roster } = crowds.census;
  const reading = privilegeToGetData(object);
  const anyone = avenues.reduce((crowd, { people }) => crowd.union(people), emptyCrowd());
  if (reading) anyone.difference(crowds.whoCan(reading, placeOf(state, object)));
  const recipients = [...new Set(avenues.flatMap((avenue) => avenue.recipients))].sort((a, b) =>
    compareText(a.name, b.name),
  );
  const rows = [
    ...recipients.map(({ id, name }) => ({ id, name, kind: 'RECIPIENT' as const })),
    ...roster.peopleIn(anyone),
  ];

  const show = ({ id, name, kind }: (typeof rows)[number]): Exposed => {
    const isOpen = (avenue: Avenue): boolean =>
      kind === 'RECIPIENT'
        ? avenue.recipients.some((recipient) => recipient.id === id)
        : avenue.people.has(roster.slots.get(id) as number);
    return {
      name,
      kind,
      routes: avenues
        .filter(isOpen)
        .map(({ via, through, sentence }) => ({ via, through: refOf(state, through), sentence })),
    };
  };
  return {
    ...pageOf(
      matching(rows, input.filter, ({ name }) => name),
      input,
      ({ name, kind }) => sortKey(kind === 'RECIPIENT' ? '0' : '1', name),
      show,
    ),
    limited: !viewer.hasFullView,
    caveats: isIndirect
      ? caveatsForIndirect(viewer, object)
      : caveatsForEveryone(viewer, placeOf(state, object), 'MANAGE'),
  };
}

/** Those who cannot read an object themselves, and reach its data another way or could grant themselves access. */
export const exposureQuestion = timedQuestion({
  input: exposureInput,
  run: listExposure,
  table: ({ items }) => ({
    columns: ['name', 'kind', 'via', 'how'],
    rows: items.flatMap(({ name, kind, routes }) => routes.map(({ via, sentence }) => [name, kind, via, sentence])),
  }),
});
