import { z } from 'zod';
import { objectRef } from '@/lib/commands/schema';
import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID } from '@/lib/evaluator/facts';
import { lookUpPrincipal, requirePrincipal } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { pageFields } from '@/lib/paging';
import { question } from '@/lib/questions/question';
import { DOORS } from './doors';
import { entriesTable, listEntries, type Entries, type Selection } from './entries';
import { isPresent, momentOf, timeField, whenFields, withMoment } from './past';
import { scopeOf, type Scope } from './scope';
import { Sight } from './sight';

const name = objectRef.shape.name.optional();

const activityInput = z.strictObject({
  actor: name,
  /** An object, with all that is or was in it. The metastore stands for itself alone. */
  kind: objectRef.shape.kind.optional(),
  name,
  /** The grantee, member, group, owner or principal that a change is about. */
  principal: name,
  door: z.enum(DOORS).optional(),
  from: timeField.optional(),
  /** The first instant that is left out. */
  before: timeField.optional(),
  /** Asked of another time, the log ends there, and a name means what had it then. */
  ...whenFields,
  /** For an export: only this many entries. */
  newest: z.coerce.number<number | string>().int().min(1).optional(),
  ...pageFields,
});
type ActivityInput = z.output<typeof activityInput>;

export interface Activity extends Entries {
  /** Changes could be hidden from the caller, whether or not any are. */
  limited: boolean;
}

/** The log, newest first. A name also finds the dropped objects and principals that last had it. */
export const activityQuestion = question({
  input: activityInput,
  async run(reader, input): Promise<Activity> {
    const { actor, principal, kind, door, newest } = input;
    const searches = [actor, principal, kind].some((each) => each !== undefined);
    const sight = await Sight.of(reader, { searches });
    const moment = await momentOf(reader, input);
    const then = searches && !isPresent(input) ? await withMoment(reader, moment, ({ viewer }) => viewer) : undefined;
    const selection: Selection = {
      ...objectsSelected(sight, input, then),
      ...(await revisionsSelected(reader, input, moment.revision)),
      actorIds: actor === undefined ? undefined : principalIdsNamed(sight, actor, then),
      principalIds: principal === undefined ? undefined : principalIdsNamed(sight, principal, then),
      door,
      newest,
      takesEntriesWhole: !sight.isLimited && kind === undefined && principal === undefined,
    };
    return { ...(await listEntries(reader, sight, selection, input)), limited: sight.isLimited };
  },
  table: ({ items }) => entriesTable(items),
});

function objectsSelected(
  sight: Sight,
  { kind, name }: ActivityInput,
  then?: Viewer,
): Scope & Pick<Selection, 'admits'> {
  const shows = sight.shows.bind(sight);
  if (kind === undefined && name !== undefined) fail('INVALID', "Give the object's kind with its name.");
  if (kind === undefined) return { ...sight.candidates(), admits: shows };
  if (kind === 'METASTORE') return { objectIds: [METASTORE_ID].filter(shows), admits: shows };

  const ref = { kind, name: name ?? '' };
  const former = then?.tryFind(ref);
  const roots = former ? [former] : sight.named(ref);
  const isWithin = (id: number): boolean =>
    [...sight.dropped.idsUpFrom(sight.viewer.state, id)].some((level) => roots.some((root) => root.id === level));
  return {
    // Whoever may not read a container's changes reads few of those in it, and they are found sooner by what they are.
    ...(roots.every(({ id }) => shows(id)) ? scopeOf(roots) : sight.candidates()),
    admits: (id) => id !== null && isWithin(id) && shows(id),
  };
}

function principalIdsNamed({ viewer: { state }, dropped }: Sight, name: string, then?: Viewer): number[] {
  const former = then && lookUpPrincipal(then.state, name);
  if (former) return [former.id];
  const gone = (dropped.principalsNamed.get(name.toLowerCase()) ?? []).filter(
    (principal) => principal.kind !== 'GROUP' || principal.name === name,
  );
  const present = gone.length > 0 ? lookUpPrincipal(state, name) : requirePrincipal(state, name);
  return [...gone, ...(present ? [present] : [])].map(({ id }) => id);
}

/** Times never go back from one revision to the next, so a span of time is a range of revisions. */
async function revisionsSelected(
  reader: Reader,
  { from, before }: ActivityInput,
  head: number,
): Promise<Pick<Selection, 'first' | 'last'>> {
  const lastBefore = async (time: number): Promise<number> => {
    const found = await reader.store.db.revision.findFirst({
      where: { at: { lt: time } },
      orderBy: [{ at: 'desc' }, { id: 'desc' }],
      select: { id: true },
    });
    return Math.min(found?.id ?? 0, head);
  };
  return {
    first: from === undefined ? undefined : (await lastBefore(from)) + 1,
    last: before === undefined ? head : await lastBefore(before),
  };
}
