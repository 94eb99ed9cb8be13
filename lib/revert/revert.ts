import { z } from 'zod';
import { detailFields, previewOf, requireImpact, type Preview } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import type { Door } from '@/lib/commands/metastore';
import { replyOf, type WriteReply } from '@/lib/gate/reply';
import { fail, isGrantlineError, type ErrorCode } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { Viewer } from '@/lib/evaluator/viewer';
import { listInWords } from '@/lib/evaluator/words';
import { write, type Caller, type Reader } from '@/lib/gate/gate';
import { describeChange, type DescribedChange } from '@/lib/history/describe';
import { Dropped } from '@/lib/history/dropped';
import { findEntry } from '@/lib/history/entry';
import { rowsBetween } from '@/lib/history/log-rows';
import { revisionField } from '@/lib/history/past';
import { Sight } from '@/lib/history/sight';
import { changeOf, changeRow } from '@/lib/store/log/change-row';
import { requireRevertible, undo } from './undo';
import { Overtaken, Undoing, UNSEEN } from './undoing';

/** A revert has no input to be at fault, so a broken rule of integrity means that things have moved on. */
const INTEGRITY_ERRORS: readonly ErrorCode[] = ['ALREADY_EXISTS', 'NOT_EMPTY', 'IN_USE', 'INVALID'];
const MAX_NAMED = 5;
const MAX_PLANNED = 8;

export const revertInput = z.strictObject({
  revision: revisionField,
  dryRun: z.boolean().optional(),
  expectRevision: z.int().nonnegative().optional(),
  /** The `digest` of a dry run's impact. If the impact differs by now, nothing is saved. */
  digest: z.string().max(255).optional(),
  ...detailFields,
});

export interface Reverted extends WriteReply {
  /** What does not come back as it was. */
  notes: string[];
  /** Only from a dry run: the first of the changes in words, and what they all do to access. */
  planned?: DescribedChange[];
  impact?: Preview;
}

/** Undoes an entry of the log by a new one. Every door comes through here. */
export async function revert(caller: Caller, input: z.output<typeof revertInput>): Promise<Reverted> {
  const { dryRun, expectRevision, digest } = input;
  const plan = async (draft: Draft): Promise<Omit<Reverted, keyof WriteReply>> => {
    const state = draft.before;
    const viewer = new Viewer({ ...draft.context, state }, draft.viewer().principal);
    const reader = { store: caller.store, state, viewer };
    const sight = await Sight.of(reader);
    const notes = await planRevert(draft, reader, sight, input.revision);
    if (digest !== undefined) await requireImpact(draft, digest);
    return {
      notes,
      ...(dryRun && { planned: firstChangesOf(draft, caller.door, sight), impact: await previewOf(draft, input) }),
    };
  };
  const reason = `Reverted revision ${input.revision}`;
  const written = await write(caller, plan, { dryRun, expectRevision, reason });
  return { ...(await replyOf(caller, written)), ...written.result };
}

function firstChangesOf(draft: Draft, door: Door, sight: Sight): DescribedChange[] {
  const described: DescribedChange[] = [];
  for (const change of draft.changes()) {
    const row = changeRow(draft, change, 0, 0);
    if (sight.shows(row.securableId) && described.push(describeChange(row, door, sight)) === MAX_PLANNED) break;
  }
  return described;
}

async function planRevert(draft: Draft, reader: Reader, sight: Sight, revision: number): Promise<string[]> {
  const { door, lastId } = await findEntry(reader, sight, revision);
  if (door === 'setup') fail('INVALID', 'The set-up of an installation cannot be reverted.');
  if (door === 'expiry') fail('INVALID', 'These grants ended by themselves, and that cannot be reverted.');
  const changes: Change[] = [];
  for await (const rows of rowsBetween(reader.store.db, revision, revision)) {
    if (!rows.every(({ securableId }) => sight.shows(securableId))) fail('PERMISSION_DENIED', UNSEEN);
    changes.push(...rows.map(changeOf));
  }

  const nameOfDropped = async (id: number): Promise<string> => (await Dropped.upTo(reader)).objects.get(id)?.name ?? '';
  const undoing = new Undoing(draft, changes, lastId, nameOfDropped);
  requireRevertible(undoing);
  const conflict = (cause: string): never => fail('CONFLICT', `Revision ${revision} cannot be reverted now. ${cause}`);
  try {
    await undo(undoing);
  } catch (error) {
    if (error instanceof Overtaken) conflict(await causeOf(reader, sight, revision, error));
    if (isGrantlineError(error) && INTEGRITY_ERRORS.includes(error.code)) conflict(error.message);
    throw error;
  }
  const notes = notesOf(undoing);
  if (draft.changes().length === 0) conflict(['There is nothing left to undo.', ...notes].join(' '));
  return notes;
}

/** The later change that stands in the way, if the caller may know it. */
async function causeOf(reader: Reader, sight: Sight, revision: number, overtaken: Overtaken): Promise<string> {
  const { securableId, fact } = overtaken;
  const marks = 'id' in fact ? { startsWith: `{"id":${fact.id},` } : { contains: `"section":"${fact.section}"` };
  const later =
    sight.shows(securableId) &&
    (await reader.store.db.change.findFirst({
      where: {
        securableId,
        revisionId: { gt: revision, lte: reader.state.revision },
        OR: [{ before: marks }, { after: marks }],
      },
      orderBy: [{ revisionId: 'desc' }, { position: 'desc' }],
      include: { revision: true },
    }));
  if (!later) return 'A later change has overtaken it.';
  return `Revision ${later.revisionId} has overtaken it: ${describeChange(later, later.revision.door, sight).sentence}.`;
}

function notesOf(undoing: Undoing): string[] {
  const { ended, orphaned } = undoing.leftOut;
  const people = undoing.removed('principal').flatMap(({ kind, name }) => (kind === 'GROUP' ? [] : name));
  const named = people.length > MAX_NAMED ? [`${people.length} users and service principals`] : people;
  return [
    ended > 0 && `Grants whose end has passed do not come back (${ended}).`,
    orphaned > 0 && `Grants, memberships and links to what has been dropped since do not come back (${orphaned}).`,
    people.length > 0 && `The old passwords and tokens of ${listInWords(named)} do not come back.`,
  ].filter((note) => note !== false);
}
