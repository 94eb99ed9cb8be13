import { z } from 'zod';
import { effectiveAccess, effectiveAccessInput } from '@/lib/access/effective';
import { check, checkInput, listReach, listWhoCan, reachInput, whoCanInput } from '@/lib/access/questions';
import { objectInput, objectSummary } from '@/lib/catalog/object';
import { listPermissions, permissionsInput } from '@/lib/catalog/permissions';
import { search, searchInput } from '@/lib/catalog/search';
import { childrenInput, listChildren } from '@/lib/catalog/tree';
import { historyInput, objectHistory } from '@/lib/history/history';
import { listPrincipals, principalsInput } from '@/lib/principals/list';
import { draftRequest, requestDraftInput } from '@/lib/requests/ask';
import { getRequest, listRequests, requestIdInput, requestsInput } from '@/lib/requests/list';
import { sessionOf } from './session';

/** Every read that the browser can make. Each runs on a `Reader`, and so behind the gate. */
export const queries = {
  session: { input: z.strictObject({}), run: sessionOf },
  children: { input: childrenInput, run: listChildren },
  object: { input: objectInput, run: objectSummary },
  permissions: { input: permissionsInput, run: listPermissions },
  search: { input: searchInput, run: search },
  history: { input: historyInput, run: objectHistory },
  effectiveAccess: { input: effectiveAccessInput, run: effectiveAccess },
  check: { input: checkInput, run: check },
  whoCan: { input: whoCanInput, run: listWhoCan },
  reach: { input: reachInput, run: listReach },
  principals: { input: principalsInput, run: listPrincipals },
  requestDraft: { input: requestDraftInput, run: draftRequest },
  requests: { input: requestsInput, run: listRequests },
  request: { input: requestIdInput, run: getRequest },
};
