import { z } from 'zod';
import { refusalToAdminister, type Refusal } from '@/lib/evaluator/authority';
import { PRINCIPAL_KINDS, type Principal } from '@/lib/evaluator/facts';
import type { Reader } from '@/lib/gate/gate';
import { filterField, matching, pageFields, pageOf, sortKey, type Page, type PageRequest } from '@/lib/paging';
import { summaryOf, type PrincipalSummary } from './summary';

export const principalFilterFields = { filter: filterField, ...pageFields };
export const principalsInput = z.strictObject({ kind: z.enum(PRINCIPAL_KINDS).optional(), ...principalFilterFields });

const RANKS = [0, 1, 2, 3];

/**
 * Names that start with the filter come before those that only hold it, so that a picker's first row is the likeliest.
 * Among each, the workspaces' groups go last, since their names would sort first.
 */
export function pageOfPrincipals<Shown>(
  sorted: readonly Principal[],
  request: PageRequest & { filter?: string },
  show: (principal: Principal) => Shown,
): Page<Shown> {
  const filter = request.filter?.trim().toLowerCase() ?? '';
  const rankOf = ({ name, workspaceId }: Principal): number =>
    (!filter || name.toLowerCase().startsWith(filter) ? 0 : 2) + (workspaceId === null ? 0 : 1);
  const found = matching(sorted, filter, ({ name }) => name);
  const ranked = RANKS.flatMap((rank) => found.filter((principal) => rankOf(principal) === rank));
  return pageOf(ranked, request, (principal) => sortKey(String(rankOf(principal)), principal.name), show);
}

export function listPrincipals(
  { viewer, state }: Reader,
  input: z.infer<typeof principalsInput>,
): Page<PrincipalSummary> & { refusalToCreate: Refusal } {
  const all = state.sortedPrincipals();
  const ofKind = input.kind ? all.filter(({ kind }) => kind === input.kind) : all;
  return {
    ...pageOfPrincipals(ofKind, input, (principal) => summaryOf(viewer, principal)),
    refusalToCreate: refusalToAdminister(viewer),
  };
}
