import { z } from 'zod';
import { refusalToAdminister, type Refusal } from '@/lib/evaluator/authority';
import { PRINCIPAL_KINDS, type Principal } from '@/lib/evaluator/facts';
import type { Reader } from '@/lib/gate/gate';
import { filterField, matching, pageFields, pageOf, sortKey, type Page, type PageRequest } from '@/lib/paging';
import { summaryOf, type PrincipalSummary } from './summary';

export const principalFilterFields = { filter: filterField, ...pageFields };
export const principalsInput = z.strictObject({ kind: z.enum(PRINCIPAL_KINDS).optional(), ...principalFilterFields });

/** Names that start with the filter come before those that only hold it, so that a picker's first row is the likeliest. */
export function pageOfPrincipals<Shown>(
  sorted: readonly Principal[],
  request: PageRequest & { filter?: string },
  show: (principal: Principal) => Shown,
): Page<Shown> {
  const filter = request.filter?.trim().toLowerCase() ?? '';
  const starts = ({ name }: Principal): boolean => name.toLowerCase().startsWith(filter);
  const found = matching(sorted, filter, ({ name }) => name);
  const ranked = filter ? [...found.filter(starts), ...found.filter((other) => !starts(other))] : found;
  return pageOf(ranked, request, (principal) => sortKey(starts(principal) ? '0' : '1', principal.name), show);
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
