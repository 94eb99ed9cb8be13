import { z } from 'zod';
import { askablePrivileges } from '@/lib/evaluator/applicability';
import { caveatsForEveryone, type Caveat } from '@/lib/evaluator/caveats';
import { emptyCrowd } from '@/lib/evaluator/census';
import { explain, type Route } from '@/lib/evaluator/explain';
import { privilegeToGetData } from '@/lib/evaluator/exposure';
import type { Principal } from '@/lib/evaluator/facts';
import { caveatsOfMirrorAt } from '@/lib/evaluator/gaps';
import { placeOf } from '@/lib/evaluator/place';
import type { Privilege } from '@/lib/evaluator/privileges';
import { isOversight } from '@/lib/evaluator/shapes';
import { Crowds } from '@/lib/evaluator/who-can';
import type { Reader } from '@/lib/gate/gate';
import { timedQuestion, whenFields } from '@/lib/history/past';
import { filterField, matching, pageFields, pageOf, pageSize, type Page } from '@/lib/paging';
import { objectFields } from '@/lib/questions/fields';

const effectiveAccessInput = z.strictObject({
  ...objectFields,
  filter: filterField,
  /** `readers` are those who get at its data, where it has any. */
  who: z.enum(['all', 'readers']).optional(),
  /** Gives each reader's routes to the data. */
  include: z.literal('routes').optional(),
  ...whenFields,
  ...pageFields,
});

/** Routes are worked out person by person. */
const MAX_PAGE_WITH_ROUTES = 100;

/** `blocked` holds the privilege and cannot use it. */
export type Cell = 'allowed' | 'blocked' | 'none';

interface EffectiveRow extends Pick<Principal, 'name' | 'kind' | 'active'> {
  /** In the order of `privileges`. */
  cells: Cell[];
  /** How it holds the privilege that gets at the data, if that was asked and it can. */
  routes?: Route[];
}

export interface EffectiveAccess extends Page<EffectiveRow> {
  privileges: Privilege[];
  /** The caller may not ask about others, and the only row is its own. */
  limited: boolean;
  /** Whatever the filters: how many hold anything, and how many of them get at its data. Null when `limited`. */
  counts: { holders: number; readers: number | null } | null;
  caveats: Caveat[];
}

/** Everyone who holds anything on an object, against its privileges. */
function effectiveAccess({ viewer, state }: Reader, input: z.output<typeof effectiveAccessInput>): EffectiveAccess {
  const place = placeOf(state, viewer.find(input));
  const limited = !viewer.readsMetadata(place.object);
  const crowds = new Crowds(viewer.context);
  const { roster } = crowds.census;
  const slotOf = ({ id }: Principal): number => roster.slots.get(id) ?? roster.people.length;

  const columns = askablePrivileges(place)
    .map((privilege) => ({
      privilege,
      able: crowds.whoCan(privilege, place),
      holding: crowds.whoHolds(privilege, place),
    }))
    // What only passes down gets a column when there is something to show in it.
    .filter(
      ({ privilege, holding }) =>
        place.shape.actions.includes(privilege) ||
        (limited ? holding.has(slotOf(viewer.principal)) : !holding.isEmpty()),
    );
  const anyone = columns.reduce((crowd, { holding }) => crowd.union(holding), emptyCrowd());
  const reading = columns.find(({ privilege }) => privilege === privilegeToGetData(place.object));
  const readers = reading?.able;
  const listed = input.who === 'readers' && readers ? readers : anyone;
  const people = limited ? [state.principals.get(viewer.principal.id) ?? []].flat() : roster.peopleIn(listed);
  const routesOf = (person: Principal): Route[] | undefined =>
    input.include && reading?.able.has(slotOf(person))
      ? explain(viewer, person, reading.privilege, place.object).routes.filter(
          ({ privilege }) => privilege === reading.privilege,
        )
      : undefined;
  const rowOf = (person: Principal): EffectiveRow => ({
    name: person.name,
    kind: person.kind,
    active: person.active,
    cells: columns.map(({ able, holding }) =>
      able.has(slotOf(person)) ? 'allowed' : holding.has(slotOf(person)) ? 'blocked' : 'none',
    ),
    routes: routesOf(person),
  });

  const privileges = columns.map(({ privilege }) => privilege);
  const main = privileges.find((privilege) => !isOversight(privilege));
  return {
    ...pageOf(
      matching(people, input.filter, ({ name }) => name),
      input.include ? { ...input, limit: Math.min(pageSize(input), MAX_PAGE_WITH_ROUTES) } : input,
      ({ name }) => name,
      rowOf,
    ),
    privileges,
    limited,
    counts: limited ? null : { holders: anyone.size(), readers: readers?.size() ?? null },
    caveats: main && !limited ? caveatsForEveryone(viewer, place, main) : caveatsOfMirrorAt(state, place.object, main),
  };
}

export const effectiveAccessQuestion = timedQuestion({
  input: effectiveAccessInput,
  run: effectiveAccess,
  table: ({ items, privileges }) => ({
    columns: ['name', 'kind', ...privileges],
    rows: items.map(({ name, kind, cells }) => [name, kind, ...cells]),
  }),
});
