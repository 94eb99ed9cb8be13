import { z } from 'zod';
import { read } from '@/lib/gate/gate';
import { apiRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { addComment, commentInput, listComments } from '@/lib/requests/comments';
import { requestIdInput } from '@/lib/requests/list';

export const GET = apiRoute(z.strictObject({}), (caller, _input, params: { id: string }) =>
  read(caller, (reader) => listComments(reader, parseInput(requestIdInput, params))),
);

export const POST = apiRoute(commentInput.omit({ id: true }), (caller, input, params: { id: string }) =>
  addComment(caller, { ...input, ...parseInput(requestIdInput, params) }),
);
