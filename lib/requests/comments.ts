import type { z } from 'zod';
import type { Draft } from '@/lib/commands/draft';
import { fromAnywhere } from '@/lib/evaluator/approval';
import { fail } from '@/lib/evaluator/errors';
import { isMasked, seesRequest } from '@/lib/evaluator/requests';
import { Viewer } from '@/lib/evaluator/viewer';
import { write, type Caller, type Reader } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';
import { reasonField } from './ask';
import { progressOf, statusOf, timeOf } from './case';
import { requestIdInput } from './list';
import { decidersAsked, sendNotices } from './notices';
import { findCase } from './view';

const MAX_COMMENTS_EACH = 100;

export interface RequestComment {
  author: string;
  at: number;
  text: string;
}

/** Oldest first. A requester who cannot see the object gets only its own, since a reply would show that it exists. */
export async function listComments(
  reader: Reader,
  { id }: z.output<typeof requestIdInput>,
): Promise<{ items: RequestComment[] }> {
  const viewer = fromAnywhere(reader.viewer);
  const { db } = reader.store;
  const own = isMasked(viewer, await findCase(viewer, db, id)) && { authorId: viewer.principal.id };
  const rows = await db.requestComment.findMany({ where: { requestId: id, ...own }, orderBy: { id: 'asc' } });
  return { items: rows.map(({ authorName, at, text }) => ({ author: authorName, at: Number(at), text })) };
}

export const commentInput = requestIdInput.extend({ text: reasonField.min(1, 'Write something') });

export async function addComment(caller: Caller, { id, text }: z.output<typeof commentInput>): Promise<RequestComment> {
  const { db } = caller.store;
  const plan = async (draft: Draft): Promise<{ comment: RequestComment; save: (tx: Db) => Promise<void> }> => {
    const viewer = fromAnywhere(draft.viewer());
    const { context, principal, state } = viewer;
    const found = await findCase(viewer, db, id);
    const { row, wish } = found;
    const earlier = await db.requestComment.findMany({ where: { requestId: id }, select: { authorId: true } });
    if (earlier.filter(({ authorId }) => authorId === principal.id).length >= MAX_COMMENTS_EACH) {
      fail('INVALID', `You have written ${MAX_COMMENTS_EACH} comments on this request, which is the limit.`);
    }
    const isOpen = wish && statusOf(found, draft.now) === 'pending';
    const people = [
      ...[row.requesterId, ...earlier.map(({ authorId }) => authorId)].flatMap(
        (each) => state.principals.get(each) ?? [],
      ),
      ...(isOpen ? decidersAsked(context, wish, progressOf(context, wish, timeOf(row.until), found)) : []),
    ].filter((person) => {
      const theirs = new Viewer(context, person);
      return person.id !== principal.id && seesRequest(theirs, found) && !isMasked(theirs, found);
    });
    const save = async (tx: Db): Promise<void> => {
      await tx.requestComment.create({
        data: { requestId: id, authorId: principal.id, authorName: principal.name, at: draft.now, text },
      });
      await sendNotices(tx, row, draft.now, [
        { event: 'commented', body: `${principal.name}: ${text}`, audience: { people } },
      ]);
    };
    return { comment: { author: principal.name, at: draft.now, text }, save };
  };
  return (await write(caller, plan, { alongside: (tx, { result }) => result.save(tx) })).result.comment;
}
