import { failureResponse } from '@/lib/http/replies';

function notFound({ url }: Request): Response {
  return failureResponse({ code: 'NOT_FOUND', message: `There is no call ${new URL(url).pathname}.` });
}

export { notFound as DELETE, notFound as GET, notFound as PATCH, notFound as POST, notFound as PUT };
