import { jsonResponse } from '@/lib/http/replies';
import { NO_WORKSPACE } from '@/lib/rest/access/workspace-id';

/** Clients ask for this before they send a token, so it is the same on every server and reads nothing. */
export function GET(): Response {
  return jsonResponse({ workspace_id: String(NO_WORKSPACE) });
}
