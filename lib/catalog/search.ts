import { z } from 'zod';
import { decodeDetails, type Details, type Pair } from '@/lib/commands/details';
import { objectRef } from '@/lib/commands/schema';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { fullName } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { Pacer } from '@/lib/pacer';
import { decodeJsonCursor, encodeCursor, pageFields, pageSize, type Page } from '@/lib/paging';
import type { SearchHit, SearchQuery } from '@/lib/store/search/find';
import { SEARCH_FIELDS, wordsOf, type SearchField } from '@/lib/store/search/words';
import { nodeOf, type TreeNode } from './tree';

/** Hits are ranked, and counted, this many at a time. */
const WINDOW = 1000;
/** Whoever sees no more than this is searched from what they see. */
const NARROW_VIEW = 1000;
/** More in named containers, where looking for them is seldom in vain. */
const MAX_CANDIDATES = { anywhere: 10_000, named: 30_000 };
/** While one hit in this many is kept, going on through the hits is quicker than listing candidates. */
const DENSE = 10;
const LOOKED_AT_FOR_EACH = 5;
const EXCERPT_LENGTH = 160;

export const searchInput = z.strictObject({
  q: z.string().max(1000),
  kinds: z.array(objectRef.shape.kind).max(50).optional(),
  /** Leaves out what matches only by a comment, column or tag. */
  namesOnly: z.boolean().optional(),
  ...pageFields,
});

const searchCursor = z.strictObject({
  after: z.strictObject({ lead: z.int(), word: objectRef.shape.name, securableId: z.int32() }).optional(),
  /** Within the window. */
  offset: z.int().min(0),
  /** In the windows before. */
  passed: z.int().min(0),
});

interface SearchResult extends TreeNode {
  comment: string | null;
  canReadMetadata: boolean;
  /** `text` is the name, comment, column or tag that matched. */
  matched: { field: SearchField; text: string };
}

export interface SearchPage extends Page<SearchResult> {
  /** There are more than `total`. */
  totalIsLowerBound: boolean;
}

type Hit = Omit<SearchHit, 'securableId'> & { object: Securable; name: string };

/** Finds what the caller sees by the starts of words. In `retail.gold.sales`, the leading parts name the containers. */
export async function search(reader: Reader, input: z.output<typeof searchInput>): Promise<SearchPage> {
  const { after, offset, passed } = input.cursor
    ? decodeJsonCursor(input.cursor, searchCursor)
    : { after: undefined, offset: 0, passed: 0 };
  const typed = input.q.trim().toLowerCase().replaceAll('`', '');
  const isDotted = /^[^\s.]+(\.[^\s.]+){1,2}\.?$|^[^\s.]+\.$/.test(typed);
  const parts = isDotted ? typed.split('.').filter(Boolean) : [typed];
  const term = parts.pop() as string;
  const prefixes = wordsOf(term);

  const hits = await visibleHits(reader, { prefixes, after }, parts, input);
  const window = hits.slice(0, WINDOW);
  const beyond = hits.length > WINDOW ? { after: window.at(-1)?.position, offset: 0, passed: passed + WINDOW } : null;
  window.sort((a, b) => rankOf(a, term) - rankOf(b, term) || compareText(a.name, b.name));

  const end = offset + pageSize(input);
  const shown = window.slice(offset, end);
  const details = await reader.store.readDetails(shown.map(({ object }) => object.id));
  const next = end < window.length ? { after, offset: end, passed } : beyond;
  return {
    total: passed + window.length,
    totalIsLowerBound: beyond !== null,
    items: shown.map((hit) =>
      resultOf(reader, hit, prefixes, decodeDetails(details.filter((row) => row.securableId === hit.object.id))),
    ),
    next: next && encodeCursor(JSON.stringify(next)),
  };
}

/** The name itself, its start, its words, and then the other fields; for `list_price`, columns before prose. */
function rankOf({ object: { name }, fields }: Hit, term: string): number {
  if (name.startsWith(term)) return name === term ? 0 : 1;
  if (fields.includes('name') && (fields.length === 1 || name.includes(term))) return 2;
  if (fields.includes('column') && term.includes('_')) return 3;
  return 3 + SEARCH_FIELDS.indexOf(fields.find((field) => field !== 'name') ?? 'comment');
}

/** One more than a window, if there are that many. */
async function visibleHits(
  { viewer, state, store }: Reader,
  { prefixes, after: start }: Pick<SearchQuery, 'prefixes' | 'after'>,
  containers: readonly string[],
  { kinds, namesOnly }: Pick<z.output<typeof searchInput>, 'kinds' | 'namesOnly'>,
): Promise<Hit[]> {
  const hits: Hit[] = [];
  const inContainers = new Map<number, boolean>();
  const liesInContainers = ({ parentId }: Securable): boolean =>
    memo(inContainers, parentId, () => {
      const path = fullName(state, state.securable(parentId)).split('.');
      return containers.every((name) => path.includes(name));
    });
  const isWanted = (id: number): boolean => {
    // The index may be a revision ahead of the state.
    const object = state.securables.get(id);
    if (object === undefined || id === METASTORE_ID || kinds?.includes(object.kind) === false) return false;
    return (containers.length === 0 || liesInContainers(object)) && viewer.sees(object);
  };
  let among: number[] | null | undefined =
    (viewer.hasFullView && containers.length === 0 ? null : fewCandidates(viewer, containers, NARROW_VIEW)) ??
    undefined;
  const pacer = new Pacer();
  for (let after = start, passed = 0; hits.length <= WINDOW; await pacer.pause()) {
    const batch = await store.findByWords({
      prefixes,
      after,
      among: among ?? undefined,
      limit: WINDOW + 1,
      needsFields: isWanted,
    });
    for (const found of batch) {
      if (namesOnly ? !found.fields.includes('name') : found.fields.length === 0) continue;
      const object = state.securable(found.securableId);
      hits.push({ object, name: fullName(state, object), fields: found.fields, position: found.position });
    }
    if (batch.length <= WINDOW) break;
    after = batch.at(-1)?.position;
    // Most hits are being passed over, so it may be quicker to start from what could be kept.
    if (among === undefined && hits.length * DENSE < (passed += batch.length))
      among = fewCandidates(viewer, containers, MAX_CANDIDATES[containers.length > 0 ? 'named' : 'anywhere']);
  }
  return hits;
}

/** What the viewer sees in the named containers, unless that is too much to list. */
function fewCandidates(viewer: Viewer, containers: readonly string[], most: number): number[] | null {
  const { state } = viewer;
  const ids: number[] = [];
  let looked = 0;
  const open = [state.securable(METASTORE_ID)];
  for (const container of open) {
    const path = fullName(state, container).split('.');
    const unnamed = new Set(containers.filter((name) => !path.includes(name))).size;
    if (unnamed > 0 && (container.kind === 'SCHEMA' || (container.kind === 'CATALOG' && unnamed > 1))) continue;
    if ((looked += state.childrenOf(container.id).length) > most * LOOKED_AT_FOR_EACH) return null;
    for (const child of viewer.children(container)) {
      if (unnamed === 0 && ids.push(child.id) > most) return null;
      if (state.children.get(child.id)) open.push(child);
    }
  }
  return ids;
}

function resultOf(
  { viewer }: Reader,
  { object, fields }: Hit,
  prefixes: readonly string[],
  details: Details,
): SearchResult {
  const { comment, tags = [], columns = [] } = details;
  const tagText = ({ key, value }: Pair): string => (value ? `${key}: ${value}` : key);
  const texts: Record<SearchField, string[]> = {
    name: [object.name],
    comment: comment ? [comment] : [],
    tag: tags.map(tagText),
    column: columns.map(({ name }) => name),
    columnComment: columns.flatMap((column) => (column.comment ? `${column.name}: ${column.comment}` : [])),
    columnTag: columns.flatMap((column) => (column.tags ?? []).map((tag) => `${column.name} (${tagText(tag)})`)),
  };
  const matchedWords = (text: string): number => {
    const words = wordsOf(text);
    return prefixes.filter((prefix) => words.some((word) => word.startsWith(prefix))).length;
  };
  const candidates = fields.flatMap((field) =>
    texts[field].map((text) => ({ field, text, score: matchedWords(text) })),
  );
  const { field, text } = candidates.sort((a, b) => b.score - a.score)[0] ?? { field: 'name', text: object.name };
  return {
    canReadMetadata: viewer.readsMetadata(object),
    comment: comment?.slice(0, EXCERPT_LENGTH) ?? null,
    matched: { field, text: text.slice(0, EXCERPT_LENGTH) },
    ...nodeOf(viewer, object),
  };
}
