import { doubtsAboutHolders, doubtsAboutUse, type Caveat } from './caveats';
import { METASTORE_ID, type Principal, type PrincipalKind, type Securable } from './facts';
import { caveatsOfMirrorAt } from './gaps';
import { groundsFor, type Ground, type Need } from './holding';
import { membershipChains, PLAIN_WORKSPACE } from './identities';
import { inSql, inWords, quoteName, refOf, type ObjectRef } from './names';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { needInWords, reasonsFor, type Reason } from './reasons';
import { runsBody, waysTo } from './requirements';
import { isOversight } from './shapes';
import { distinctNeeds } from './shortfall';
import type { State } from './state/state';
import { closestWay, grantsWouldDo, missingIn, Subject, type Verdict } from './subject';
import type { Viewer } from './viewer';
import { listInWords } from './words';

/** One way in which a principal holds a privilege. */
export interface Route {
  privilege: Privilege;
  /** From the principal, through its groups, to the one that has the grant or owns the object. */
  chain: { name: string; kind: PrincipalKind }[];
  via: 'GRANT' | 'ALL PRIVILEGES' | 'OWNER' | 'METASTORE ADMIN';
  /** The object that is owned or that the grant is on. */
  on: ObjectRef;
  expiresAt: number | null;
  sentence: string;
}

export interface Requirement {
  privilege: Privilege;
  object: ObjectRef;
  met: boolean;
  routes: Route[];
  /** The caller may not see the grants on this container, so some routes may be left out. */
  limited: boolean;
}

export interface Fix {
  grants: { privilege: Privilege; object: ObjectRef; principal: string }[];
  sql: string;
}

export interface Explanation {
  allowed: boolean;
  summary: string;
  /** The workspace that the answer is for; null when none was named and none does better than another. */
  workspace: string | null;
  /** Every unmet requirement; empty for yes. */
  reasons: Reason[];
  /** What must be held, from the catalog down. */
  requirements: Requirement[];
  /** The routes of all the requirements. */
  routes: Route[];
  /** The grants that turn no into yes; null for yes, and where no grant would. */
  fix: Fix | null;
  caveats: Caveat[];
}

/** Why a principal can or cannot, in the words that the viewer may hear. The viewer must see the object. */
export function explain(viewer: Viewer, principal: Principal, privilege: Privilege, object: Securable): Explanation {
  const { context, state } = viewer;
  const subject = new Subject(context, principal);
  const place = placeOf(state, object);
  const verdict = subject.judge(privilege, place);
  const holder = subject.holder(verdict.workspaceId);
  const allowed = verdict.unmet.length === 0;

  const ways = waysTo(state, place, privilege);
  const metWays = ways.filter((way) => way.every((need) => holder.holds(need)));
  const needs = distinctNeeds(metWays.length > 0 ? metWays.flat() : closestWay(ways, holder));
  const chains = membershipChains(state, principal.id, verdict.workspaceId);
  const requirements = needs.map((need): Requirement => {
    const limited = hidesGrants(viewer, principal, place, need);
    const mayShow = ({ holderId, grant }: Ground): boolean =>
      !limited || !grant || viewer.subject.holder().is(holderId);
    const grounds = groundsFor(context, need).filter((ground) => chains.has(ground.holderId));
    const routes = grounds.filter(mayShow).map((ground) => routeOf(state, principal, chains, need, ground));
    return {
      privilege: need.privilege,
      object: refOf(state, need.place.object),
      met: grounds.length > 0,
      routes,
      limited,
    };
  });

  const reasons = reasonsFor(viewer, principal, place, verdict);
  const closest = allowed || grantsWouldDo(verdict.unmet) ? verdict : subject.judge(privilege, place, 'FIX');
  const isFixable = !allowed && grantsWouldDo(closest.unmet);
  const bodyUnchecked = runsBody(object, privilege) && subject.checkBody(object, verdict.workspaceId).unchecked;
  return {
    allowed,
    summary: summaryOf(principal, needInWords(state, { place, privilege }), reasons, requirements),
    workspace: decidingWorkspace(subject, privilege, place, verdict),
    reasons,
    requirements,
    routes: requirements.flatMap(({ routes }) => routes),
    fix: isFixable ? fixOf(state, principal, missingIn(closest)) : null,
    caveats: [
      ...(isFixable
        ? doubtsAboutHolders(
            viewer,
            ways.flat().filter((need) => !holder.holds(need)),
          )
        : []),
      ...doubtsAboutUse(privilege, { filtered: object.filtered, bodyUnchecked }),
      ...caveatsOfMirrorAt(state, object, privilege),
    ],
  };
}

/** The named one, or the one that gives a better answer than a workspace with no groups or bindings would. */
function decidingWorkspace(
  { context, principal }: Subject,
  privilege: Privilege,
  place: Place,
  verdict: Verdict,
): string | null {
  const workspace = context.state.workspaces.get(verdict.workspaceId);
  if (!workspace || context.workspace) return workspace?.name ?? null;
  const plain = new Subject({ ...context, workspace: { id: PLAIN_WORKSPACE, name: '' } }, principal).judge(
    privilege,
    place,
  );
  return place.top.isolated || plain.unmet.length > verdict.unmet.length ? workspace.name : null;
}

/** USE grants on a container do not pass down, so reading an object's metadata does not show them. */
function hidesGrants(viewer: Viewer, principal: Principal, place: Place, need: Need): boolean {
  if (principal.id === viewer.principal.id || need.place === place || isOversight(need.privilege)) return false;
  return !viewer.seesAllGrantsOn(need.place.object);
}

function routeOf(
  state: State,
  principal: Principal,
  chains: ReadonlyMap<number, number | null>,
  { privilege }: Need,
  { holderId, level, grant }: Ground,
): Route {
  const chain: Route['chain'] = [];
  for (let id: number | null | undefined = holderId; id; id = chains.get(id)) {
    const { name, kind } = state.principal(id);
    chain.unshift({ name, kind });
  }
  const on = refOf(state, level.object);
  const owner = level.object.id === METASTORE_ID ? 'METASTORE ADMIN' : 'OWNER';
  const via = !grant ? owner : grant.privilege === 'ALL PRIVILEGES' ? 'ALL PRIVILEGES' : 'GRANT';
  const standing = grant
    ? `has ${grant.privilege} on ${inWords(on)}`
    : via === 'OWNER'
      ? `owns ${inWords(on)}`
      : 'is the metastore admin';
  const groups = chain.slice(1).map(({ name }) => `is in ${name}, which `);
  const sentence = `${principal.name} ${groups.join('')}${standing}.`;
  return { privilege, chain, via, on, expiresAt: grant?.expiresAt ?? null, sentence };
}

function summaryOf(principal: Principal, question: string, reasons: Reason[], requirements: Requirement[]): string {
  if (reasons.length === 0) {
    return `${principal.name} can use ${question}. ${requirements.at(-1)?.routes[0]?.sentence ?? ''}`.trim();
  }
  const missing = reasons.flatMap((reason) =>
    reason.code === 'MISSING' ? `${reason.privilege} on ${inWords(reason)}` : [],
  );
  const others = reasons.filter(({ code }) => code !== 'MISSING').map(({ message }) => ` ${message}`);
  return `${principal.name} cannot use ${question}.${missing.length > 0 ? ` Missing: ${listInWords(missing)}.` : ''}${others.join('')}`;
}

function fixOf(state: State, { name: principal }: Principal, missing: readonly Need[]): Fix {
  const grants = missing.map(({ privilege, place }) => ({ privilege, object: refOf(state, place.object), principal }));
  const statements = grants.map(
    ({ privilege, object }) => `GRANT ${privilege} ON ${inSql(object)} TO ${quoteName(principal)};`,
  );
  return { grants, sql: statements.join('\n') };
}
