import type { IncomingMessage } from 'node:http';
import { checkQuestion } from '@/lib/access/check';
import { questionRoute } from '@/lib/http/questions';
import { jsonResponse } from '@/lib/http/replies';

export const CHECK_PATH = '/api/v1/check';

/** A `Response` without its streams and buffers, each of which pays towards a garbage collection that is under way. */
export interface TextReply extends Pick<Response, 'status' | 'headers'> {
  content: string;
}

const route = questionRoute(checkQuestion);
const { status, headers: JSON_HEADERS } = jsonResponse({});

/** The route's own work without Next, which would take most of the time of the one call that programs make by the thousand. */
export async function answerCheck({
  url,
  headers: { authorization = '' },
}: IncomingMessage): Promise<Response | TextReply> {
  const answer = await route.answer({ url: `http://localhost${url}`, headers: new Headers({ authorization }) }, {});
  return answer instanceof Response ? answer : { status, headers: JSON_HEADERS, content: JSON.stringify(answer) };
}
