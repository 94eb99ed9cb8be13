import type { DocumentedRoute } from '@/lib/http/openapi';
import * as activity from '../activity/route';
import * as changes from '../changes/route';
import * as check from '../check/route';
import * as compare from '../compare/route';
import * as difference from '../difference/route';
import * as driftIdImpact from '../drift/[id]/impact/route';
import * as driftIdRevert from '../drift/[id]/revert/route';
import * as driftAccept from '../drift/accept/route';
import * as drift from '../drift/route';
import * as effectiveAccess from '../effective-access/route';
import * as exported from '../export/route';
import * as exposure from '../exposure/route';
import * as findings from '../findings/route';
import * as findingsKey from '../findings/[key]/route';
import * as findingsKeyDismiss from '../findings/[key]/dismiss/route';
import * as findingsKeyFix from '../findings/[key]/fix/route';
import * as findingsKeyRestore from '../findings/[key]/restore/route';
import * as fix from '../fix/route';
import * as grants from '../grants/route';
import * as history from '../history/route';
import * as holdings from '../holdings/route';
import * as lineage from '../lineage/route';
import * as log from '../log/route';
import * as offboard from '../offboard/route';
import * as outboxChangeAction from '../outbox/[change]/[action]/route';
import * as outbox from '../outbox/route';
import * as outboxSql from '../outbox/sql/route';
import * as reach from '../reach/route';
import * as requestPolicy from '../request-policy/route';
import * as requests from '../requests/route';
import * as requestsId from '../requests/[id]/route';
import * as requestsIdDecision from '../requests/[id]/[decision]/route';
import * as requestsIdComments from '../requests/[id]/comments/route';
import * as requestsDecide from '../requests/decide/route';
import * as revert from '../revert/route';
import * as reviews from '../reviews/route';
import * as reviewsId from '../reviews/[id]/route';
import * as reviewsIdApply from '../reviews/[id]/apply/route';
import * as reviewsIdClose from '../reviews/[id]/close/route';
import * as reviewsIdDecide from '../reviews/[id]/decide/route';
import * as reviewsIdItems from '../reviews/[id]/items/route';
import * as reviewsIdReached from '../reviews/[id]/reached/route';
import * as search from '../search/route';
import * as securityEvents from '../security-events/route';
import * as sql from '../sql/route';
import * as sync from '../sync/route';
import * as whoCan from '../who-can/route';

/** Every route of /api/v1. A test holds it to the folders. */
export const ROUTES: Record<string, DocumentedRoute> = {
  '/activity': { handlers: activity, summaries: { GET: 'List the entries of the log' } },
  '/changes': { handlers: changes, summaries: { GET: 'List the changes of one entry' } },
  '/check': {
    handlers: check,
    summaries: {
      GET: 'Say whether a principal can use a privilege, and why',
      POST: 'Answer up to 10,000 such questions',
    },
  },
  '/compare': { handlers: compare, summaries: { GET: 'List where two principals differ' } },
  '/difference': { handlers: difference, summaries: { GET: 'List who gained and lost access between two times' } },
  '/drift': { handlers: drift, summaries: { GET: 'List changes of access made outside Grantline' } },
  '/drift/accept': { handlers: driftAccept, summaries: { POST: 'Accept drift' } },
  '/drift/{id}/impact': { handlers: driftIdImpact, summaries: { GET: 'Say who gained and lost access by a drift' } },
  '/drift/{id}/revert': { handlers: driftIdRevert, summaries: { POST: 'Preview or ask for the revert of a drift' } },
  '/effective-access': {
    handlers: effectiveAccess,
    summaries: { GET: 'List people against the privileges of an object' },
  },
  '/export': { handlers: exported, summaries: { GET: 'Export grants as Databricks SQL, Terraform or CSV' } },
  '/exposure': { handlers: exposure, summaries: { GET: 'List who reaches an object indirectly' } },
  '/findings': { handlers: findings, summaries: { GET: 'List findings' } },
  '/findings/{key}': { handlers: findingsKey, summaries: { GET: 'Get a finding' } },
  '/findings/{key}/dismiss': { handlers: findingsKeyDismiss, summaries: { POST: 'Dismiss a finding' } },
  '/findings/{key}/fix': { handlers: findingsKeyFix, summaries: { POST: 'Preview or apply a fix' } },
  '/findings/{key}/restore': { handlers: findingsKeyRestore, summaries: { POST: 'Restore a dismissed finding' } },
  '/fix': { handlers: fix, summaries: { GET: 'List the ways to change an answer' } },
  '/grants': { handlers: grants, summaries: { GET: 'List the grants on an object' } },
  '/history': { handlers: history, summaries: { GET: 'List the changes to an object' } },
  '/holdings': { handlers: holdings, summaries: { GET: 'List what a principal has or owns' } },
  '/lineage': { handlers: lineage, summaries: { GET: 'List the lineage of an object' } },
  '/log': { handlers: log, summaries: { GET: 'Export the whole log as JSON Lines' } },
  '/offboard': { handlers: offboard, summaries: { GET: 'List what a leaver has', POST: 'Offboard a leaver' } },
  '/outbox': { handlers: outbox, summaries: { GET: 'List the changes that wait for the connected metastore' } },
  '/outbox/sql': { handlers: outboxSql, summaries: { GET: 'Get the SQL to hand over' } },
  '/outbox/{change}/{action}': { handlers: outboxChangeAction, summaries: { POST: 'Retry or cancel a change' } },
  '/reach': { handlers: reach, summaries: { GET: 'List where a principal can use a privilege' } },
  '/request-policy': {
    handlers: requestPolicy,
    summaries: { GET: 'Get a request policy', PUT: 'Set a request policy' },
  },
  '/requests': { handlers: requests, summaries: { GET: 'List access requests', POST: 'Ask for access' } },
  '/requests/{id}': { handlers: requestsId, summaries: { GET: 'Get a request' } },
  '/requests/{id}/{decision}': {
    handlers: requestsIdDecision,
    summaries: { POST: 'Decide a request: approve, deny or cancel' },
  },
  '/requests/{id}/comments': {
    handlers: requestsIdComments,
    summaries: { GET: 'List the comments on a request', POST: 'Comment on a request' },
  },
  '/requests/decide': { handlers: requestsDecide, summaries: { POST: 'Decide several requests' } },
  '/revert': { handlers: revert, summaries: { POST: 'Revert an entry of the log' } },
  '/reviews': { handlers: reviews, summaries: { GET: 'List reviews', POST: 'Start a review' } },
  '/reviews/{id}': { handlers: reviewsId, summaries: { GET: 'Get a review' } },
  '/reviews/{id}/apply': { handlers: reviewsIdApply, summaries: { POST: 'Apply the revokes of a review' } },
  '/reviews/{id}/close': { handlers: reviewsIdClose, summaries: { POST: 'Close a review' } },
  '/reviews/{id}/decide': { handlers: reviewsIdDecide, summaries: { POST: 'Keep or revoke grants under review' } },
  '/reviews/{id}/items': { handlers: reviewsIdItems, summaries: { GET: 'List the grants under review' } },
  '/reviews/{id}/reached': { handlers: reviewsIdReached, summaries: { GET: 'List whom a grant under review reaches' } },
  '/search': { handlers: search, summaries: { GET: 'Search objects' } },
  '/security-events': {
    handlers: securityEvents,
    summaries: { GET: 'List sign-ins, changes to credentials and refused writes' },
  },
  '/sql': { handlers: sql, summaries: { POST: 'Run a script' } },
  '/sync': {
    handlers: sync,
    summaries: { GET: 'Get the state of syncing', POST: 'Ask for a sync', PUT: 'Set the schedule' },
  },
  '/who-can': { handlers: whoCan, summaries: { GET: 'List who can use a privilege on an object' } },
};
