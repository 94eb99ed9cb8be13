import type { Securable } from '@/lib/evaluator/facts';
import type { GrantRow } from '@/lib/evaluator/listing';
import { memo } from '@/lib/evaluator/memo';
import { refOf, requirePrincipal } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import { restPage, sizeOfPage, type PageQuery, type PageRules } from '../paging';
import { securableOf } from '../securable-type';

export interface Assignment<Privilege> {
  principal: string;
  privileges: Privilege[];
}

export interface EffectivePrivilege {
  privilege: string;
  inherited_from_type?: string;
  inherited_from_name?: string;
}

function wireSpelling({ privilege }: GrantRow): string {
  return privilege.replaceAll(' ', '_');
}

function byPrincipal<Privilege>(rows: GrantRow[], show: (row: GrantRow) => Privilege): Assignment<Privilege>[] {
  const assignments = new Map<string, Assignment<Privilege>>();
  for (const row of rows) {
    const principal = row.granteeName;
    memo(assignments, principal, () => ({ principal, privileges: [] })).privileges.push(show(row));
  }
  return [...assignments.values()];
}

/** What was granted on the object itself; with `principal`, to that very principal and not to its groups. */
export function directAssignments(viewer: Viewer, object: Securable, principal?: string): Assignment<string>[] {
  const wanted =
    principal && (object.kind === 'SHARE' ? principal.toLowerCase() : requirePrincipal(viewer.state, principal).name);
  const isListed = ({ on, granteeName }: GrantRow): boolean =>
    on.id === object.id && (!wanted || granteeName === wanted);
  return byPrincipal(viewer.grantsOn(object).filter(isListed), wireSpelling);
}

/** The rows of SHOW GRANTS that give something; with `principal`, those of its groups too. */
export function effectiveAssignments(
  viewer: Viewer,
  object: Securable,
  principal?: string,
): Assignment<EffectivePrivilege>[] {
  if (object.kind === 'SHARE') {
    return directAssignments(viewer, object, principal).map((assignment) => ({
      ...assignment,
      privileges: assignment.privileges.map((privilege) => ({ privilege })),
    }));
  }
  if (principal && !viewer.seesAllGrantsOn(object)) viewer.requireMayAskAbout(principal, object);
  const rows = viewer.grantsOn(object, principal ? requirePrincipal(viewer.state, principal) : undefined);
  return byPrincipal(
    rows.filter(({ recognised }) => recognised),
    (row) => {
      const privilege = wireSpelling(row);
      if (row.on.id === object.id) return { privilege };
      const { type, full_name } = securableOf(viewer.state, refOf(viewer.state, row.on));
      return { privilege, inherited_from_type: type, inherited_from_name: full_name };
    },
  );
}

/** A page's size counts privileges, and a principal is never split, even one that alone has more than that. */
export function pageOfAssignments<Privilege>(
  assignments: readonly Assignment<Privilege>[],
  query: PageQuery,
  rules: PageRules,
): { items: Assignment<Privilege>[]; next_page_token: string | undefined } {
  const { page_token } = query;
  const keyOf = ({ principal }: Assignment<Privilege>): string => principal;
  let room = sizeOfPage(query, rules);
  let fitting = 0;
  for (const { privileges } of restPage(assignments, { page_token }, keyOf, { whole: true }).items) {
    room -= privileges.length;
    if (room < 0) break;
    fitting++;
  }
  return restPage(assignments, { page_token, max_results: Math.max(fitting, 1) }, keyOf, { cap: Infinity });
}
