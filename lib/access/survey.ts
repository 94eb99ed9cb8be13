import type { Change, Grant, Securable } from '@/lib/evaluator/facts';
import { Impact } from '@/lib/evaluator/impact';
import { inWords, refOf } from '@/lib/evaluator/names';
import { shareImpact } from '@/lib/evaluator/share-impact';
import { sharesHolding } from '@/lib/evaluator/sharing';
import type { Viewer } from '@/lib/evaluator/viewer';
import { Pacer } from '@/lib/pacer';
import type { Table } from '@/lib/questions/question';
import { Tally, type ImpactRow, type TallyOptions, type Totals } from './tally';

/** Past this many objects a survey stops, and its counts are lower bounds. */
export const MAX_SURVEYED_OBJECTS = 200_000;

/** How effective access differs between two states. */
export interface Survey extends Totals {
  recipientsGaining: string[];
  recipientsLosing: string[];
  /** The views, routines and shares that stop working, in words. */
  broken: string[];
  /** Only the objects whose metadata the caller may read are counted. */
  limited: boolean;
  /** It stopped at `MAX_SURVEYED_OBJECTS`. */
  partial: boolean;
}

export interface SurveyOptions extends TallyOptions {
  lapsed?: readonly Grant[];
  /** Keeps only some objects. */
  within?: (viewer: Viewer, object: Securable) => boolean;
}

/** The caller's view of each side decides what is counted: `before`'s, but for objects that are new. */
export async function surveyImpact(
  before: Viewer,
  after: Viewer,
  changes: readonly Change[],
  options: SurveyOptions = {},
): Promise<Survey> {
  const impact = new Impact(before.context, after.context, changes, options.lapsed);
  const tally = new Tally(impact, options);
  const sideOf = (id: number): [Viewer, Securable] => {
    const viewer = before.state.securables.get(id) ? before : after;
    return [viewer, viewer.state.securable(id)];
  };
  const counts = (viewer: Viewer, object: Securable): boolean =>
    (options.within?.(viewer, object) ?? true) && viewer.seesAllGrantsOn(object);
  const shareIds = new Set<number>();
  const broken: string[] = [];
  const pacer = new Pacer();
  let visited = 0;
  for (const found of impact.objects()) {
    if (++visited > MAX_SURVEYED_OBJECTS) break;
    await pacer.pause();
    const id = (found.before ?? found.after)?.id;
    // Between two times, an object may have come and gone.
    if (id === undefined) continue;
    const [viewer, object] = sideOf(id);
    for (const share of object.kind === 'SHARE' ? [object] : sharesHolding(viewer.context, object))
      shareIds.add(share.id);
    if ((found.differences.length === 0 && !found.breaks) || !counts(viewer, object)) continue;
    tally.add(refOf(viewer.state, object), found);
    if (found.breaks) broken.push(inWords(refOf(viewer.state, object)));
  }

  const recipients = { gaining: new Set<string>(), losing: new Set<string>() };
  for (const id of options.personId === undefined ? shareIds : []) {
    const [viewer, share] = sideOf(id);
    if (!counts(viewer, share)) continue;
    const found = shareImpact(before.context, after.context, id);
    for (const side of ['gaining', 'losing'] as const) for (const { name } of found[side]) recipients[side].add(name);
    if (found.breaks) broken.push(inWords(refOf(viewer.state, share)));
  }
  const others = {
    recipientsGaining: [...recipients.gaining].sort(),
    recipientsLosing: [...recipients.losing].sort(),
    broken: broken.sort(),
  };
  return { ...tally.result(others), ...others, limited: !before.hasFullView, partial: visited > MAX_SURVEYED_OBJECTS };
}

export function impactTable(rows: readonly ImpactRow[]): Table {
  return {
    columns: ['principal', 'change', 'privilege', 'kind', 'name'],
    rows: rows.map(({ principal, change, privilege, kind, name }) => [principal, change, privilege, kind, name]),
  };
}
