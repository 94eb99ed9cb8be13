import type { IncomingMessage } from 'node:http';
import { checkQuestion } from '@/lib/access/check';
import { questionRoute } from '@/lib/http/questions';

export const CHECK_PATH = '/api/v1/check';

const route = questionRoute(checkQuestion);

/** The route's own handler without Next, which takes longer than all else in the one call that programs make by the thousand. */
export function answerCheck({ url, headers: { authorization = '' } }: IncomingMessage): Promise<Response> {
  return route(new Request(`http://localhost${url}`, { headers: { authorization } }), { params: Promise.resolve({}) });
}
