import type { Survey } from '@/lib/access/survey';
import type { ImpactRow } from '@/lib/access/tally';
import type { Securable } from '@/lib/evaluator/facts';
import { accessChanges, broken, readingOnlyIn } from './reference/difference';
import { label, objectById, type World } from './reference/world';

type Lists = Pick<Survey, 'recipientsGaining' | 'recipientsLosing' | 'broken'>;
type Counts = Pick<Survey, 'principalsGaining' | 'principalsLosing' | 'objectsAffected'>;
export type Summary = Lists & Counts & { rows: string[] };

/** A preview or a difference, in the form of `rightSummary`. */
export function summaryOf(survey: Lists & Counts, rows: readonly ImpactRow[]): Summary {
  const { principalsGaining, principalsLosing, objectsAffected, recipientsGaining, recipientsLosing } = survey;
  return {
    rows: rows.map((row) => `${row.principal} ${row.change} ${row.privilege} on ${row.kind} ${row.name}`.trim()).sort(),
    ...{ principalsGaining, principalsLosing, objectsAffected, recipientsGaining, recipientsLosing },
    broken: survey.broken,
  };
}

/** An object is named and judged as it was before, unless it is new. */
export function rightSummary(
  before: World,
  after: World,
  counts: (world: World, object: Securable) => boolean,
): Summary {
  const sideOf = ({ id }: Securable): [World, Securable] => {
    const world = objectById(before, id) ? before : after;
    return [world, objectById(world, id)!];
  };
  const isCounted = (object: Securable): boolean => counts(...sideOf(object));
  const changes = accessChanges(before, after, null).filter(({ object }) => isCounted(object));
  const people = (change: string): number =>
    new Set(changes.flatMap((row) => (row.change === change ? row.principal.id : []))).size;
  const recipients = (here: World, there: World): string[] =>
    [
      ...new Set(
        readingOnlyIn(here, there).flatMap(({ recipient, share }) => (isCounted(share) ? recipient.name : [])),
      ),
    ].sort();
  return {
    rows: changes
      .map((row) => `${row.principal.name} ${row.change} ${row.privilege} on ${label(...sideOf(row.object))}`)
      .sort(),
    principalsGaining: people('gains'),
    principalsLosing: people('loses'),
    objectsAffected: new Set(changes.map(({ object }) => object.id)).size,
    recipientsGaining: recipients(after, before),
    recipientsLosing: recipients(before, after),
    broken: broken(before, after)
      .filter(isCounted)
      .map((object) => label(before, object).toLowerCase())
      .sort(),
  };
}
