import { z } from 'zod';
import { effectiveAccess, effectiveAccessInput } from '@/lib/access/effective';
import { check, checkInput, listReach, listWhoCan, reachInput, whoCanInput } from '@/lib/access/questions';
import { objectInput, objectSummary } from '@/lib/catalog/object';
import { listPermissions, permissionsInput } from '@/lib/catalog/permissions';
import { search, searchInput } from '@/lib/catalog/search';
import { childrenInput, listChildren } from '@/lib/catalog/tree';
import { historyInput, objectHistory } from '@/lib/history/history';
import { bindingsInput, listBindings } from '@/lib/overview/bindings';
import { creatableIn } from '@/lib/overview/controls';
import { governedTagsInput, listGovernedTags } from '@/lib/overview/governed-tags';
import { overviewInput, overviewOf } from '@/lib/overview/overview';
import { listRelated, relatedInput } from '@/lib/overview/related';
import { listPrincipals, principalsInput } from '@/lib/principals/list';
import { listGroupsOf, listMembers, membershipsInput } from '@/lib/principals/memberships';
import { listOwned, ownedInput } from '@/lib/principals/owned';
import { describePrincipal, principalInput } from '@/lib/principals/principal';
import { draftRequest, requestDraftInput } from '@/lib/requests/ask';
import { getRequest, listRequests, requestIdInput, requestsInput } from '@/lib/requests/list';
import { listWorkspaces, workspacesInput } from '@/lib/settings/workspaces';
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
  principal: { input: principalInput, run: describePrincipal },
  members: { input: membershipsInput, run: listMembers },
  groupsOf: { input: membershipsInput, run: listGroupsOf },
  owned: { input: ownedInput, run: listOwned },
  overview: { input: overviewInput, run: overviewOf },
  creatable: { input: overviewInput, run: creatableIn },
  related: { input: relatedInput, run: listRelated },
  bindings: { input: bindingsInput, run: listBindings },
  governedTags: { input: governedTagsInput, run: listGovernedTags },
  workspaces: { input: workspacesInput, run: listWorkspaces },
  requestDraft: { input: requestDraftInput, run: draftRequest },
  requests: { input: requestsInput, run: listRequests },
  request: { input: requestIdInput, run: getRequest },
};
