import { z } from 'zod';
import { supposing } from '@/lib/access/supposing';
import { surveyImpact, type Survey } from '@/lib/access/survey';
import type { Refusal } from '@/lib/evaluator/authority';
import type { Caveat } from '@/lib/evaluator/caveats';
import { seesDriftOn } from '@/lib/evaluator/drift';
import { inverse } from '@/lib/evaluator/facts';
import { caveatsOfMirror } from '@/lib/evaluator/gaps';
import { memo } from '@/lib/evaluator/memo';
import { fullName, refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { describeChange, type DescribedChange } from '@/lib/history/describe';
import { Sight } from '@/lib/history/sight';
import { Pacer } from '@/lib/pacer';
import { decodeJsonCursor, encodeCursor, filterField, matching, pageFields, pageSize, type Page } from '@/lib/paging';
import { question, timeCell } from '@/lib/questions/question';
import type { Prisma } from '@/lib/store/db';
import { changeOf } from '@/lib/store/log/change-row';
import { syncStateOf } from '../lease';
import { resultOf, type Disagreement } from '../result';
import { type DriftRow, driftIdField, rowsOf, changesOf, findDrift, refusalToDecide, obstacleToRevert } from './drift';
import { DRIFT_LISTS, type DriftList, type DriftStatus } from './statuses';
import { undoOf } from './undo';

const MAX_PAGE = 500;
const ROWS_PER_QUERY = 2000;

export interface DriftView {
  id: number;
  revision: number;
  /** It happened between these two readings. */
  since: number;
  until: number;
  status: DriftStatus;
  decision: { by: string; at: number } | null;
  changes: DescribedChange[];
  /** False once later changes have undone all of it. */
  inForce: boolean;
  refusalToAccept: Refusal;
  refusalToRevert: Refusal;
}

export type ShownDisagreement = Omit<Disagreement, 'securableId'> & { object: ObjectRef };

export interface Drifts extends Page<DriftView> {
  limited: boolean;
  caveats: Caveat[];
  /** Where the last sync's sample of answers differed from upstream's. */
  disagreements: ShownDisagreement[];
}

/** A revert that still waits for upstream has not undone anything yet. */
function whereIn(list: DriftList): Prisma.DriftWhereInput {
  return { status: list === 'open' ? { in: ['open', 'reverting'] } : list };
}

/** Newest first. */
async function shownIds({ viewer, store, state }: Reader, list: DriftList, filter?: string): Promise<number[]> {
  const nameOf = (securableId: number | null): string => {
    const object = securableId === null ? undefined : state.securables.get(securableId);
    return object ? fullName(state, object) : '';
  };
  const isShown = (securableId: number | null): boolean =>
    seesDriftOn(viewer, securableId) && matching([securableId], filter, nameOf).length > 0;
  const verdicts = new Map<number | null, boolean>();
  const ids: number[] = [];
  const pacer = new Pacer();
  for (let before: number | undefined, more = true; more;) {
    const rows = await store.db.drift.findMany({
      where: { ...whereIn(list), id: { lt: before }, revision: { lte: state.revision } },
      orderBy: { id: 'desc' },
      select: { id: true, securableId: true },
      take: ROWS_PER_QUERY,
    });
    for (const { id, securableId } of rows) if (memo(verdicts, securableId, () => isShown(securableId))) ids.push(id);
    [before, more] = [rows.at(-1)?.id, rows.length === ROWS_PER_QUERY];
    await pacer.pause();
  }
  return ids;
}

/** How much drift that the caller may see is neither accepted nor undone. */
export async function countOpenDrift(reader: Reader): Promise<number> {
  if (!reader.state.upstream) return 0;
  if (reader.viewer.hasFullView) return reader.store.db.drift.count({ where: whereIn('open') });
  return (await shownIds(reader, 'open')).length;
}

async function viewOf({ viewer, state, store }: Reader, sight: Sight, drift: DriftRow): Promise<DriftView> {
  const { id, revision, since, until, status, deciderName, decidedAt } = drift;
  const rows = await rowsOf(store.db, drift);
  const undo = undoOf(state, rows.map(changeOf));
  const refusal = refusalToDecide(viewer, drift);
  return {
    id,
    revision,
    since: Number(since),
    until: Number(until),
    status: status as DriftStatus,
    decision: deciderName === null ? null : { by: deciderName, at: Number(decidedAt) },
    changes: rows.map((row) => describeChange(row, 'sync', sight)),
    inForce: undo.length > 0,
    refusalToAccept: refusal,
    refusalToRevert: refusal ?? obstacleToRevert(viewer, undo),
  };
}

export function shownDisagreements(viewer: Viewer, found: readonly Disagreement[] = []): ShownDisagreement[] {
  return found.flatMap(({ securableId, ...rest }) => {
    const object = viewer.state.securables.get(securableId);
    return object && viewer.readsMetadata(object) ? { object: refOf(viewer.state, object), ...rest } : [];
  });
}

export const driftQuestion = question({
  input: z.strictObject({ status: z.enum(DRIFT_LISTS).default('open'), filter: filterField, ...pageFields }),
  async run(reader, input): Promise<Drifts> {
    const { viewer, state, store } = reader;
    const before = input.cursor ? decodeJsonCursor(input.cursor, driftIdField) : undefined;
    const take = Math.min(pageSize(input), MAX_PAGE) + 1;
    const where = { ...whereIn(input.status), revision: { lte: state.revision } };
    const ids = viewer.hasFullView && !input.filter ? undefined : await shownIds(reader, input.status, input.filter);
    const rows = await store.db.drift.findMany({
      where: { ...where, id: { lt: before, in: ids?.filter((id) => id < (before ?? Infinity)).slice(0, take) } },
      orderBy: { id: 'desc' },
      take,
    });
    const items: DriftView[] = [];
    const sight = rows.length > 0 ? await Sight.of(reader) : undefined;
    for (const row of rows.slice(0, take - 1)) items.push(await viewOf(reader, sight as Sight, row));
    return {
      total: ids?.length ?? (await store.db.drift.count({ where })),
      items,
      next: rows.length === take ? encodeCursor(String(items.at(-1)?.id)) : null,
      limited: !viewer.hasFullView,
      caveats: caveatsOfMirror(state),
      disagreements: shownDisagreements(viewer, resultOf(await syncStateOf(store.db))?.disagreements),
    };
  },
  table: ({ items }) => ({
    columns: ['id', 'after', 'before', 'status', 'change'],
    rows: items.map(({ id, since, until, status, changes }) => [
      id,
      timeCell(since),
      timeCell(until),
      status,
      changes.map(({ sentence }) => sentence).join('. '),
    ]),
  }),
});

/** Who has and who lacks access today because of one drift. */
export const driftImpactQuestion = question({
  input: z.strictObject({ id: driftIdField }),
  async run({ viewer, state, store }, { id }): Promise<Survey> {
    const undo = undoOf(state, await changesOf(store.db, await findDrift(store.db, viewer, id)));
    return supposing(viewer, undo, (without) => surveyImpact(without, viewer, inverse(undo)));
  },
  table: ({ gaining, losing }) => ({
    columns: ['principal', 'change'],
    rows: [...gaining.map(({ name }) => [name, 'gained']), ...losing.map(({ name }) => [name, 'lost'])],
  }),
});
