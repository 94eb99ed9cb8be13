import type { Filter } from 'scim2-parse-filter';
import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import type { Principal, PrincipalKind } from '@/lib/evaluator/facts';
import { compareText } from '@/lib/evaluator/order';
import { Pacer } from '@/lib/pacer';
import { MAX_PAGE_SIZE } from '@/lib/paging';
import type { Directory } from './directory';
import { attributesIn, matcherOf, parseFilter } from './filter';
import { listOf } from './replies';
import { presenter, type View } from './resource';
import { attributeKey, nameKey, RESOURCE_TYPES, type Resource } from './types';

const DEFAULT_COUNT = 100;
const whole = z.coerce.number().int();

export const projectionQuery = z.object({
  attributes: z.string().max(1024).optional(),
  excludedAttributes: z.string().max(1024).optional(),
});

/** The standard has a number out of range read as the nearest one within it. */
export const listQuery = projectionQuery.extend({
  filter: z.string().optional(),
  startIndex: whole.transform((index) => Math.max(index, 1)).default(1),
  count: whole.transform((count) => Math.min(Math.max(count, 0), MAX_PAGE_SIZE)).default(DEFAULT_COUNT),
  sortBy: z.string().optional(),
  sortOrder: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['ascending', 'descending']))
    .optional(),
});

/** All that could match, from an index; null when the filter needs a look at everyone. */
async function candidatesFor(directory: Directory, filter: Filter): Promise<Principal[] | null> {
  if ('filters' in filter) {
    const parts = await Promise.all(filter.filters.map((part) => candidatesFor(directory, part)));
    const indexed = parts.filter((part) => part !== null);
    if (filter.op === 'and') return indexed[0] ?? null;
    return indexed.length === parts.length ? indexed.flat() : null;
  }
  if (filter.op !== 'eq') return null;
  const value = String(filter.compValue);
  // No name holds it, and PostgreSQL would refuse the query.
  if (value.includes('\0')) return [];
  const named = directory.state.principalsNamed.at(value.toLowerCase());
  switch (filter.attrPath) {
    case 'id':
      return [directory.lookUp(value) ?? []].flat();
    case 'username':
    case 'applicationid':
    case 'emails':
    case 'emails.value':
      return named;
    case 'displayname':
      return [...named, ...(await directory.withProfile({ displayKey: value.toLowerCase() }))];
    case 'externalid':
      return directory.withProfile({ externalId: value });
    default:
      return null;
  }
}

/** Ordered by name. A filter is tested on what the caller is shown, so it can tell nothing more. */
async function search(view: View, kind: PrincipalKind, filter: Filter | null): Promise<Principal[]> {
  const { directory } = view;
  const indexed = filter && (await candidatesFor(directory, filter));
  const candidates = (
    indexed ? [...new Set(indexed)].sort((a, b) => compareText(a.name, b.name)) : directory.state.sortedPrincipals()
  ).filter((principal) => principal.kind === kind && directory.shows(principal));
  if (!filter) return candidates;

  const profiles = await directory.profilesOf(candidates);
  const show = presenter(view, { attributes: attributesIn(filter).join() });
  const matches = matcherOf(filter, kind);
  const pacer = new Pacer();
  const found: Principal[] = [];
  for (const principal of candidates) {
    if (matches(show(principal, profiles.get(principal.id)))) found.push(principal);
    await pacer.pause();
  }
  return found;
}

async function sortedBy(
  directory: Directory,
  kind: PrincipalKind,
  byName: Principal[],
  key: string,
): Promise<Principal[]> {
  if (key === nameKey(kind)) return byName;
  if (key === 'id') return byName.sort((a, b) => a.id - b.id);
  if (key !== 'displayname') {
    const keys = new Set(['id', 'displayName', RESOURCE_TYPES[kind].nameAttribute]);
    fail('INVALID', `sortBy must be one of ${[...keys].join(', ')}.`);
  }
  const profiles = await directory.profilesOf(byName);
  const displayOf = ({ id, name }: Principal): string => profiles.get(id)?.displayKey ?? name.toLowerCase();
  return byName.sort((a, b) => compareText(displayOf(a), displayOf(b)));
}

export async function listResources(
  view: View,
  kind: PrincipalKind,
  query: z.output<typeof listQuery>,
): Promise<Resource> {
  const { filter, startIndex, count, sortBy, sortOrder } = query;
  const found = await search(view, kind, filter ? parseFilter(filter) : null);
  const sorted = sortBy ? await sortedBy(view.directory, kind, found, attributeKey(sortBy)) : found;
  if (sortOrder === 'descending') sorted.reverse();
  const page = sorted.slice(startIndex - 1, startIndex - 1 + count);
  const profiles = await view.directory.profilesOf(page);
  const show = presenter(view, query);
  return listOf(
    page.map((principal) => show(principal, profiles.get(principal.id))),
    sorted.length,
    startIndex,
  );
}
