import { z } from 'zod';
import { impactTable, surveyImpact, type Survey } from './survey';
import type { ImpactRow } from './tally';
import { objectRef } from '@/lib/commands/schema';
import type { Caveat } from '@/lib/evaluator/caveats';
import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { caveatsOfMirror } from '@/lib/evaluator/gaps';
import { levelsOf, lookUpPrincipal, requirePrincipal } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, type Page } from '@/lib/paging';
import { question } from '@/lib/questions/question';
import { netChanges } from '@/lib/history/net-changes';
import { isPresent, momentOf, revisionField, timeField, withMoment, type Moment } from '@/lib/history/past';

/** Without an end, up to now. `kind` and `name` keep one object and all in it; `principal` keeps one person. */
const differenceInput = z.strictObject({
  from: timeField.optional(),
  fromRevision: revisionField.optional(),
  to: timeField.optional(),
  toRevision: revisionField.optional(),
  kind: objectRef.shape.kind.optional(),
  name: objectRef.shape.name.optional(),
  principal: objectRef.shape.name.optional(),
  ...pageFields,
});
type Input = z.output<typeof differenceInput>;

type AccessDifference = Omit<Survey, 'items' | 'detail' | 'digest'> &
  Page<ImpactRow> & { from: Moment; to: Moment; caveats: Caveat[] };

async function differenceOf(reader: Reader, input: Input): Promise<AccessDifference> {
  const start = { at: input.from, revision: input.fromRevision };
  if (isPresent(start)) fail('INVALID', 'Say from which time or revision.');
  const from = await momentOf(reader, start);
  const to = await momentOf(reader, { at: input.to, revision: input.toRevision });
  if (from.revision > to.revision || from.at > to.at) fail('INVALID', 'The start must not lie after the end.');

  // A grant that has ended and was removed since is still in the state at the end.
  const later = await netChanges(reader.store, to.revision, reader.state.revision);
  const changes = [
    ...(await netChanges(reader.store, from.revision, to.revision)),
    ...later.filter(({ type, before }) => type === 'grant' && before?.expiresAt),
  ];
  const ended = await reader.store.db.grant.findMany({ where: { expiresAt: { gt: from.at, lte: to.at } } });
  const lapsed = ended.map((grant) => ({ ...grant, expiresAt: Number(grant.expiresAt) }));

  return withMoment(reader, from, ({ viewer: before }) =>
    withMoment(reader, to, async ({ viewer: after }) => {
      const options = {
        lapsed,
        detail: input,
        within: scopeOf(before, after, input),
        personId: personOf(before, after, input),
      };
      const { detail, items, digest, ...totals } = await surveyImpact(before, after, changes, options);
      return { ...totals, ...detail, from, to, caveats: caveatsOfMirror(after.state) };
    }),
  );
}

function scopeOf(
  before: Viewer,
  after: Viewer,
  { kind, name = '' }: Input,
): ((viewer: Viewer, object: Securable) => boolean) | undefined {
  if (kind === undefined)
    return name === '' ? undefined : fail('INVALID', "Give the object's kind as well as its name.");
  const { id } = before.tryFind({ kind, name }) ?? after.find({ kind, name });
  // One that was dropped and made again is two objects, and both are meant.
  const ids = [id, after.tryFind({ kind, name })?.id];
  return ({ state }, object) => id === METASTORE_ID || levelsOf(state, object).some((level) => ids.includes(level.id));
}

function personOf(before: Viewer, after: Viewer, { principal }: Input): number | undefined {
  if (principal === undefined) return undefined;
  const person = lookUpPrincipal(after.state, principal) ?? requirePrincipal(before.state, principal);
  return person.kind === 'GROUP'
    ? fail('INVALID', `'${principal}' is a group. Name a user or service principal.`)
    : person.id;
}

/** Who gained and who lost which effective access between two times. */
export const differenceQuestion = question({
  input: differenceInput,
  run: differenceOf,
  table: ({ items }) => impactTable(items),
});
