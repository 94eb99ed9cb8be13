import { tokenCaller } from '@/lib/http/callers';
import { runtime } from '@/lib/server/runtime';
import { serveScim } from './serve';

export function scimRoute(request: Request): Promise<Response> {
  return serveScim(request, tokenCaller, runtime().url);
}
