import { METASTORE_ID, type Change, type Securable } from '@/lib/evaluator/facts';
import { Impact, type ImpactOptions } from '@/lib/evaluator/impact/impact';
import { memo } from '@/lib/evaluator/memo';
import { inWords, refOf } from '@/lib/evaluator/names';
import { shareImpact } from '@/lib/evaluator/impact/shares';
import { sharesHolding } from '@/lib/evaluator/sharing';
import type { Viewer } from '@/lib/evaluator/viewer';
import { Pacer } from '@/lib/pacer';
import type { Table } from '@/lib/questions/question';
import { Tally, type ImpactRow, type TallyOptions, type Totals } from './tally';

/** Past this many sets of objects that are affected alike, a survey stops, and its counts are lower bounds. */
const MAX_SURVEYED_SETS = 200_000;

/** How effective access differs between two states. */
export interface Survey extends Totals {
  recipientsGaining: string[];
  recipientsLosing: string[];
  /** The views, routines and shares that stop working, in words. */
  broken: string[];
  /** Only the objects whose metadata the caller may read are counted. */
  limited: boolean;
  /** It stopped at `MAX_SURVEYED_SETS`. */
  partial: boolean;
}

export interface SurveyOptions extends TallyOptions, Omit<ImpactOptions, 'pause'> {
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
  const pacer = new Pacer();
  const impact = await Impact.of(before.context, after.context, changes, { ...options, pause: () => pacer.pause() });
  const tally = new Tally(options);
  const sideOf = (id: number): [Viewer, Securable] => {
    const viewer = before.state.securables.get(id) ? before : after;
    return [viewer, viewer.state.securable(id)];
  };
  const counts = (viewer: Viewer, object: Securable): boolean =>
    (options.within?.(viewer, object) ?? true) && viewer.seesAllGrantsOn(object);
  // READ METADATA passes down, but for what a binding hides at the top.
  const openContainers = new Map<number, boolean>();
  const isOpen = (viewer: Viewer, id: number): boolean =>
    id > METASTORE_ID &&
    memo(openContainers, id * (viewer === before ? 1 : -1), () => viewer.readsMetadata(viewer.state.securable(id)));
  const shareIds = new Set<number>();
  const noteShares = ({ context }: Viewer, object: Securable): void => {
    for (const share of sharesHolding(context, object)) shareIds.add(share.id);
  };
  const broken: string[] = [];
  let visited = 0;
  for (const { objects, differences, breaks } of impact.sets()) {
    if (++visited > MAX_SURVEYED_SETS) break;
    if (pacer.isDue) await pacer.pause();
    const [viewer, { parentId }] = sideOf(objects[0].id);
    for (const object of objects) {
      if (object.kind === 'SHARE') shareIds.add(object.id);
      // The first stands for all in the shares that hold their schema.
      else if (object === objects[0] || viewer.state.linksTo.count(object.id) > 0) noteShares(viewer, object);
    }
    const latest = after.state.securables.get(objects[0].id);
    if (latest && latest.parentId !== parentId) noteShares(after, latest);
    if (differences.length === 0 && !breaks) continue;
    const counted =
      !options.within && isOpen(viewer, parentId) ? objects : objects.filter((object) => counts(viewer, object));
    tally.add(viewer.state, counted, differences);
    if (breaks) for (const object of counted) broken.push(inWords(refOf(viewer.state, object)));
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
  return { ...tally.result(others), ...others, limited: !before.hasFullView, partial: visited > MAX_SURVEYED_SETS };
}

export function impactTable(rows: readonly ImpactRow[]): Table {
  return {
    columns: ['principal', 'change', 'privilege', 'kind', 'name'],
    rows: rows.map(({ principal, change, privilege, kind, name }) => [principal, change, privilege, kind, name]),
  };
}
