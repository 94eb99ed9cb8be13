import { importUpload } from '@/lib/files/upload';
import { sessionCaller } from '@/lib/http/callers';
import { respond } from '@/lib/http/route';

/** A route and not an action, since the files may be larger than any other request. */
export function POST(request: Request): Promise<Response> {
  return respond(async () => importUpload(await sessionCaller(request.headers), request));
}
