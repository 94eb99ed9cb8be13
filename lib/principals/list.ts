import { z } from 'zod';
import { refusalToAdminister, type Refusal } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { PRINCIPAL_KINDS, type Principal, type PrincipalKind } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import type { Reader } from '@/lib/gate/gate';
import { filterField, pageFields, pageOf, sortKey, type Page, type PageRequest } from '@/lib/paging';
import { question } from '@/lib/questions/question';
import { summaryOf, tableOfPrincipals, type PrincipalSummary } from './summary';

export const principalFilterFields = { filter: filterField, ...pageFields };
const principalsInput = z.strictObject({
  kind: z.enum(PRINCIPAL_KINDS).optional(),
  only: z.enum(['account-admins', 'deactivated', 'members-unknown']).optional(),
  ...principalFilterFields,
});

export type Standing = NonNullable<z.infer<typeof principalsInput>['only']>;

const HAS_STANDING: Record<Standing, (principal: Principal) => boolean> = {
  'account-admins': ({ accountAdmin }) => accountAdmin,
  deactivated: ({ active }) => !active,
  'members-unknown': ({ membersUnknown }) => membersUnknown,
};

/** The workspaces' groups go last, since their names would sort first. */
interface Listing {
  readonly principals: readonly Principal[];
  /** In lower case. */
  readonly names: readonly string[];
}

/** Kept with the sorted list itself, which the state replaces when a principal changes. */
const listings = new WeakMap<readonly Principal[], Map<PrincipalKind | undefined, Listing>>();

function listingOf(sorted: readonly Principal[], kind: PrincipalKind | undefined): Listing {
  const byKind = listings.get(sorted) ?? new Map<PrincipalKind | undefined, Listing>();
  listings.set(sorted, byKind);
  return memo(byKind, kind, () => {
    const all = kind ? sorted.filter((principal) => principal.kind === kind) : sorted;
    const inWorkspaces = all.filter(({ workspaceId }) => workspaceId !== null);
    const principals = all.filter(({ workspaceId }) => workspaceId === null).concat(inWorkspaces);
    return { principals, names: principals.map(({ name }) => name.toLowerCase()) };
  });
}

function ranked({ principals, names }: Listing, filter: string): readonly Principal[] {
  if (!filter) return principals;
  const [starting, holding]: [Principal[], Principal[]] = [[], []];
  names.forEach((name, at) => {
    const position = name.indexOf(filter);
    if (position >= 0) (position === 0 ? starting : holding).push(principals[at] as Principal);
  });
  return starting.concat(holding);
}

/** Names that start with the filter come before those that only hold it, so that a picker's first row is the likeliest. */
export function pageOfPrincipals<Shown>(
  sorted: readonly Principal[],
  request: PageRequest & { filter?: string; kind?: PrincipalKind },
  show: (principal: Principal) => Shown,
): Page<Shown> {
  const filter = request.filter?.trim().toLowerCase() ?? '';
  const rankOf = ({ name, workspaceId }: Principal): number =>
    (!filter || name.toLowerCase().startsWith(filter) ? 0 : 2) + (workspaceId === null ? 0 : 1);
  const found = ranked(listingOf(sorted, request.kind), filter);
  return pageOf(found, request, (principal) => sortKey(String(rankOf(principal)), principal.name), show);
}

function listPrincipals(
  { viewer, state }: Reader,
  input: z.infer<typeof principalsInput>,
): Page<PrincipalSummary> & { refusalToCreate: Refusal } {
  if (input.only === 'account-admins' && !viewer.seesDirectory)
    fail('PERMISSION_DENIED', 'Only admins and auditors may list the account admins.');
  const all = state.sortedPrincipals();
  const listed = input.only ? all.filter(HAS_STANDING[input.only]) : all;
  return {
    ...pageOfPrincipals(listed, input, (principal) => summaryOf(viewer, principal)),
    refusalToCreate: refusalToEdit(state, 'principal') ?? refusalToAdminister(viewer),
  };
}

export const principalsQuestion = question({
  input: principalsInput,
  run: listPrincipals,
  table: (page) => tableOfPrincipals(page),
});
