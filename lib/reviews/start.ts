import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { objectRef } from '@/lib/commands/schema';
import { enforce } from '@/lib/evaluator/authority';
import { emptyCrowd } from '@/lib/evaluator/census';
import { fail } from '@/lib/evaluator/errors';
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { isLive } from '@/lib/evaluator/holding';
import { fullName, inWords, refOf } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { subtreeOf } from '@/lib/evaluator/place';
import { refusalToRunReview, Reviewers } from '@/lib/evaluator/reviewing';
import type { Viewer } from '@/lib/evaluator/viewer';
import { minuteOf } from '@/lib/evaluator/words';
import { forEachPaced } from '@/lib/findings/run';
import { read, write, type Caller } from '@/lib/gate/gate';
import { timeField } from '@/lib/history/past';
import { notify } from '@/lib/notifications/notify';
import { BulkWriter } from '@/lib/store/bulk';
import type { Db, Dialect } from '@/lib/store/db';
import type { LiveGrant } from './items';
import { reviewPath } from './statuses';
import { getReview, type Review } from './summary';

const MAX_ITEMS = 250_000;

export const startInput = objectRef.extend({ due: timeField });
type Input = z.output<typeof startInput>;

interface Plan {
  viewer: Viewer;
  scope: Securable;
  grants: LiveGrant[];
  asked: Principal[];
}

export async function startReview(caller: Caller, input: Input): Promise<Review> {
  const id = randomUUID();
  await write(caller, (draft) => plan(draft.viewer(), input), {
    alongside: (tx, { result }) => save(tx, caller.store.database.dialect, id, input.due, result),
  });
  return read(caller, (reader) => getReview(reader, { id }));
}

function liveGrantsOn({ state, context }: Viewer, object: Securable): LiveGrant[] {
  return state
    .grantsOn(object.id)
    .filter((grant) => isLive(grant, context))
    .map((grant) => ({ grant, object, grantee: state.principal(grant.granteeId) }))
    .sort((a, b) => compareText(a.grantee.name, b.grantee.name));
}

async function plan(viewer: Viewer, { kind, name, due }: Input): Promise<Plan> {
  const { state, context } = viewer;
  const scope = viewer.find({ kind, name });
  const words = inWords(refOf(state, scope));
  enforce(refusalToRunReview(viewer));
  viewer.requireMetadata(scope);
  if (scope.kind !== 'CATALOG' && scope.kind !== 'SCHEMA')
    fail('NOT_APPLICABLE', 'A review is of a catalog or a schema.');
  if (due <= context.now) fail('INVALID', 'The due date must lie in the future.');

  const reviewers = new Reviewers(context);
  const grants: LiveGrant[] = [];
  const asked = emptyCrowd();
  await forEachPaced(subtreeOf(state, scope), (object) => {
    for (const live of liveGrantsOn(viewer, object)) {
      if (grants.push(live) > MAX_ITEMS) {
        const limit = MAX_ITEMS.toLocaleString('en');
        fail('INVALID', `The ${words} holds more than ${limit} grants, which is the limit for one review.`);
      }
      asked.union(reviewers.askedAbout(object, live.grantee));
    }
  });
  if (grants.length === 0) fail('INVALID', `There are no grants on ${words} or in it, so there is nothing to review.`);
  return { viewer, scope, grants, asked: reviewers.peopleIn(asked) };
}

async function save(tx: Db, dialect: Dialect, id: string, due: number, planned: Plan): Promise<void> {
  const { viewer, scope, grants, asked } = planned;
  const { state, context, principal } = viewer;
  const ref = refOf(state, scope);
  if ((await tx.review.count({ where: { securableId: scope.id, closedAt: null } })) > 0) {
    fail('ALREADY_EXISTS', `A review of ${inWords(ref)} is already open.`);
  }
  await tx.review.create({
    data: {
      id,
      securableId: scope.id,
      objectKind: ref.kind,
      objectName: ref.name,
      startedAt: context.now,
      startedBy: principal.name,
      revision: state.revision,
      dueAt: due,
    },
  });
  const rows = grants.map(({ grant, object, grantee }, position) => ({
    reviewId: id,
    position,
    grantId: grant.id,
    securableId: object.id,
    objectKind: object.kind,
    objectName: fullName(state, object),
    granteeId: grantee.id,
    granteeKind: grantee.kind,
    granteeName: grantee.name,
    privilege: grant.privilege,
    expiresAt: grant.expiresAt,
  }));
  type Row = (typeof rows)[number];
  await new BulkWriter(tx, dialect).insert('ReviewItem', Object.keys(rows[0] as Row) as (keyof Row)[], rows);
  const title = `Review the grants in ${inWords(ref)}`;
  const body = `${principal.name} asks you to keep or revoke the grants on what you manage, by ${minuteOf(due)}.`;
  await notify(tx, { event: 'review.started', at: context.now, title, body, path: reviewPath(id) }, { people: asked });
}
