import { z } from 'zod';
import { checkQuestion } from '@/lib/access/check';
import { differenceQuestion } from '@/lib/access/difference';
import { effectiveAccessQuestion } from '@/lib/access/effective';
import { exposureQuestion } from '@/lib/access/exposure';
import { holdingsQuestion } from '@/lib/access/holdings';
import { compareQuestion, reachQuestion } from '@/lib/access/reach';
import { remediesQuestion } from '@/lib/access/remedies';
import { whoCanQuestion } from '@/lib/access/who-can';
import { securityEventsQuestion } from '@/lib/audit/security-events';
import { objectInput, objectSummary } from '@/lib/catalog/object';
import { permissionsQuestion } from '@/lib/catalog/permissions';
import { search, searchInput } from '@/lib/catalog/search';
import { childrenInput, listChildren } from '@/lib/catalog/tree';
import { driftImpactQuestion, driftQuestion } from '@/lib/connector/drift/list';
import { handOverQuestion } from '@/lib/connector/push/hand-over';
import { outboxQuestion } from '@/lib/connector/push/list';
import { mirrorNotices } from '@/lib/connector/status';
import { exportInput, exportReport } from '@/lib/export/export';
import { findingCounts, findingCountsInput } from '@/lib/findings/counts';
import { findingsQuestion } from '@/lib/findings/list';
import { atAnyTime } from '@/lib/history/past';
import { activityQuestion } from '@/lib/history/activity';
import { entryQuestion } from '@/lib/history/entry';
import { historyQuestion } from '@/lib/history/history';
import { homeOf } from '@/lib/home/home';
import { reviewsDue } from '@/lib/home/reviews-due';
import { graphInput, lineageGraph } from '@/lib/lineage/graph';
import { lineageQuestion } from '@/lib/lineage/lineage';
import { listWebhooks } from '@/lib/notifications/webhook-list';
import { describeLeaver, leaverInput } from '@/lib/offboarding/leaver';
import { bindingsInput, listBindings } from '@/lib/overview/bindings';
import { creatableIn } from '@/lib/overview/controls';
import { governedTagsInput, listGovernedTags } from '@/lib/overview/governed-tags';
import { overviewInput, overviewOf } from '@/lib/overview/overview';
import { listRelated, relatedInput } from '@/lib/overview/related';
import { principalsQuestion } from '@/lib/principals/list';
import { groupsOfQuestion, membersQuestion } from '@/lib/principals/memberships';
import { describePrincipal, principalInput } from '@/lib/principals/principal';
import { listComments } from '@/lib/requests/comments';
import { draftRequest, requestDraftInput } from '@/lib/requests/form';
import { requestOptions, requestOptionsInput } from '@/lib/requests/options';
import { describePolicy, policyInput } from '@/lib/requests/policy';
import { getRequestPage, listRequests, requestIdInput, requestsInput } from '@/lib/requests/list';
import { recentRequests, recentRequestsInput } from '@/lib/requests/recent';
import { reviewItemsQuestion, reviewReachedQuestion } from '@/lib/reviews/evidence';
import { listReviews, reviewsInput } from '@/lib/reviews/summary';
import { listWorkspaces, workspacesInput } from '@/lib/settings/workspaces';
import { sessionOf } from './session';

/** Every read that the browser can make. Each runs on a `Reader`, and so behind the gate. */
export const queries = {
  session: { input: z.strictObject({}), run: sessionOf },
  home: { input: z.strictObject({}), run: homeOf },
  children: { input: childrenInput, run: atAnyTime(listChildren) },
  object: { input: objectInput, run: atAnyTime(objectSummary) },
  permissions: permissionsQuestion,
  search: { input: searchInput, run: search },
  history: historyQuestion,
  activity: activityQuestion,
  entry: entryQuestion,
  lineage: lineageQuestion,
  lineageGraph: { input: graphInput, run: lineageGraph },
  effectiveAccess: effectiveAccessQuestion,
  check: checkQuestion,
  whoCan: whoCanQuestion,
  reach: reachQuestion,
  remedies: remediesQuestion,
  exposure: exposureQuestion,
  holdings: holdingsQuestion,
  compare: compareQuestion,
  difference: differenceQuestion,
  findings: findingsQuestion,
  findingCounts: { input: findingCountsInput, run: findingCounts },
  principals: principalsQuestion,
  principal: { input: principalInput, run: describePrincipal },
  members: membersQuestion,
  groupsOf: groupsOfQuestion,
  overview: { input: overviewInput, run: overviewOf },
  creatable: { input: overviewInput, run: creatableIn },
  related: { input: relatedInput, run: listRelated },
  bindings: { input: bindingsInput, run: listBindings },
  governedTags: { input: governedTagsInput, run: listGovernedTags },
  workspaces: { input: workspacesInput, run: listWorkspaces },
  requestOptions: { input: requestOptionsInput, run: requestOptions },
  requestDraft: { input: requestDraftInput, run: draftRequest },
  requestComments: { input: requestIdInput, run: listComments },
  requestPolicy: { input: policyInput, run: describePolicy },
  requests: { input: requestsInput, run: listRequests },
  requestsRecent: { input: recentRequestsInput, run: recentRequests },
  request: { input: requestIdInput, run: getRequestPage },
  reviews: { input: reviewsInput, run: listReviews },
  reviewsDue: { input: z.strictObject({}), run: reviewsDue },
  reviewItems: reviewItemsQuestion,
  reviewReached: reviewReachedQuestion,
  leaver: { input: leaverInput, run: describeLeaver },
  webhooks: { input: z.strictObject({}), run: listWebhooks },
  exportReport: { input: exportInput, run: exportReport },
  outbox: outboxQuestion,
  handOver: handOverQuestion,
  securityEvents: securityEventsQuestion,
  drift: driftQuestion,
  driftImpact: driftImpactQuestion,
  mirrorNotices: { input: z.strictObject({}), run: mirrorNotices },
};
