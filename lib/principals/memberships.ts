import { z } from 'zod';
import type { Principal } from '@/lib/evaluator/facts';
import { ANY_WORKSPACE, membershipChains } from '@/lib/evaluator/identities';
import { memo } from '@/lib/evaluator/memo';
import { requirePrincipal } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import type { Page } from '@/lib/paging';
import { question } from '@/lib/questions/question';
import { pageOfPrincipals, principalFilterFields } from './list';
import { principalInput } from './principal';
import { summaryOf, tableOfPrincipals, type PrincipalSummary } from './summary';

const membershipsInput = principalInput.extend(principalFilterFields);
type Input = z.infer<typeof membershipsInput>;

export interface GroupOf extends PrincipalSummary {
  /** The groups between the principal and this one, by the shortest way. Empty for a direct membership. */
  through: string[];
}

/** By group, until a principal or a membership changes, so that each page of a large group need not sort it. */
const sortedMembers = new WeakMap<object, Map<number, Principal[]>>();

function findForMemberships(viewer: Viewer, name: string): Principal {
  const principal = requirePrincipal(viewer.state, name);
  viewer.requireMembershipsOf(principal);
  return principal;
}

function byName(viewer: Viewer, ids: readonly number[]): Principal[] {
  return ids.map((id) => viewer.state.principal(id)).sort((a, b) => compareText(a.name, b.name));
}

/** A group's direct members. */
function listMembers({ viewer, state }: Reader, input: Input): Page<PrincipalSummary> {
  const group = findForMemberships(viewer, input.name);
  const byGroup = sortedMembers.get(state.membershipCache) ?? new Map<number, Principal[]>();
  sortedMembers.set(state.membershipCache, byGroup);
  const ids = (): number[] => state.membersOf.view(group.id).map(({ memberId }) => memberId);
  const members = memo(byGroup, group.id, () => byName(viewer, ids()));
  return pageOfPrincipals(members, input, (member) => summaryOf(viewer, member));
}

/** Every group above a principal, at any depth. */
function listGroupsOf({ viewer, state }: Reader, input: Input): Page<GroupOf> {
  const principal = findForMemberships(viewer, input.name);
  const chains = membershipChains(state, principal.id, ANY_WORKSPACE);
  const ids = [...chains.keys()].filter((id) => id !== principal.id);
  return pageOfPrincipals(byName(viewer, ids), input, (group) => {
    const through: string[] = [];
    for (let id = chains.get(group.id); id && id !== principal.id; id = chains.get(id)) {
      through.push(state.principal(id).name);
    }
    return { ...summaryOf(viewer, group), through: through.reverse() };
  });
}

export const membersQuestion = question({
  input: membershipsInput,
  run: listMembers,
  table: (page) => tableOfPrincipals(page),
});

export const groupsOfQuestion = question({
  input: membershipsInput,
  run: listGroupsOf,
  table: ({ items }) => ({
    columns: ['group', 'through'],
    rows: items.map(({ name, through }) => [name, through.join(' > ')]),
  }),
});
