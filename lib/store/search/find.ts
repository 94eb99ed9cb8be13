import { empty, join, raw, sqltag as sql, type Sql } from '@prisma/client/runtime/client';
import { fail } from '@/lib/evaluator/errors';
import { memo } from '@/lib/evaluator/memo';
import type { Db } from '../db';
import { rowsAsArrays, type Source } from '../pages';
import { SEARCH_FIELDS, type SearchField } from './words';

const MAX_PREFIXES = 12;
/** Counting stops here: a prefix this common is a poor one to lead with anyway. */
const COMMON = 2000;

/** A place in the order of one query's hits. */
interface SearchPosition {
  /** Which of the prefixes orders the hits. */
  lead: number;
  word: string;
  securableId: number;
}

export interface SearchHit {
  securableId: number;
  /** Where at least one of the prefixes matched, in the order of `SEARCH_FIELDS`. */
  fields: SearchField[];
  /** Pass as `after` to go on from this hit. */
  position: SearchPosition;
}

export interface SearchQuery {
  /** From `wordsOf`. */
  prefixes: readonly string[];
  limit: number;
  after?: SearchPosition;
  /** Looks at these objects alone, and not through every word. */
  among?: readonly number[];
  /** The hits that fail this are given without their fields, which cost as much to find as they do. */
  needsFields?: (securableId: number) => boolean;
}

/** Each object that has a word for every prefix, once, whoever asks. Fewer hits than `limit` means the end. */
export async function findByWords(
  source: Source,
  { prefixes, limit, after, among, needsFields = () => true }: SearchQuery,
): Promise<SearchHit[]> {
  if (prefixes.length === 0 || among?.length === 0) return [];
  if (prefixes.length > MAX_PREFIXES) fail('INVALID', `A search takes at most ${MAX_PREFIXES} words.`);
  const lead = after?.lead ?? (await rarest(source.db, prefixes));
  const leading = prefixes[lead];
  if (leading === undefined || (after && !after.word.startsWith(leading))) {
    fail('INVALID', 'The cursor belongs to another search.');
  }
  const hasOthers = prefixes
    .filter((prefix) => prefix !== leading)
    .map((prefix) => sql`AND EXISTS (${sameObject()} AND ${startsWith('other', prefix)})`);
  // Only an object's first matching row stands for it, so that it appears once however many of its words match.
  const found = sql`
    SELECT hit."securableId", hit.word FROM "SearchWord" hit
    WHERE (hit.word, hit."securableId") > (${after?.word ?? leading}, ${after?.securableId ?? 0})
      AND hit.word < ${endOf(leading)}
      ${among ? sql`AND hit."securableId" IN (${raw(among.map(Number).join())})` : empty}
      ${hasOthers.length > 0 ? join(hasOthers, ' ') : empty}
      AND NOT EXISTS (
        ${sameObject()} AND other.word >= ${leading} AND other.word <= hit.word
        AND (other.word < hit.word OR other.field < hit.field))
    ORDER BY hit.word, hit."securableId" LIMIT ${limit}`;
  const rows = await rowsAsArrays<[string, number]>(source, sql`word, "securableId"`, found);
  const matched = await fieldsMatched(
    source,
    prefixes,
    rows.map(([, id]) => id).filter((id) => needsFields(id)),
  );
  return rows.map(([word, securableId]) => ({
    securableId,
    fields: matched.get(securableId)?.sort((a, b) => SEARCH_FIELDS.indexOf(a) - SEARCH_FIELDS.indexOf(b)) ?? [],
    position: { lead, word, securableId },
  }));
}

async function fieldsMatched(
  source: Source,
  prefixes: readonly string[],
  ids: readonly number[],
): Promise<Map<number, SearchField[]>> {
  const matched = new Map<number, SearchField[]>();
  if (ids.length === 0) return matched;
  const found = sql`
    SELECT DISTINCT hit."securableId", hit.field FROM "SearchWord" hit
    WHERE hit."securableId" IN (${raw(ids.join())})
      AND (${join(
        prefixes.map((prefix) => sql`substr(hit.word, 1, ${raw(String([...prefix].length))}) = ${prefix}`),
        ' OR ',
      )})`;
  for (const [id, field] of await rowsAsArrays<[number, SearchField]>(source, sql`"securableId", field`, found))
    memo(matched, id, () => []).push(field);
  return matched;
}

async function rarest(db: Db, prefixes: readonly string[]): Promise<number> {
  if (prefixes.length === 1) return 0;
  const counts: number[] = [];
  for (const prefix of prefixes) {
    const [{ count }] = await db.$queryRaw<[{ count: bigint }]>`
      SELECT count(*) AS count
      FROM (SELECT 1 FROM "SearchWord" hit WHERE ${startsWith('hit', prefix)} LIMIT ${COMMON}) AS sample`;
    counts.push(Number(count));
  }
  return counts.indexOf(Math.min(...counts));
}

function sameObject(): Sql {
  return sql`SELECT 1 FROM "SearchWord" other WHERE other."securableId" = hit."securableId"`;
}

/** A range, which an index serves on both databases since both order text by its bytes. */
function startsWith(alias: string, prefix: string): Sql {
  return sql`${raw(alias)}.word >= ${prefix} AND ${raw(alias)}.word < ${endOf(prefix)}`;
}

function endOf(prefix: string): string {
  return `${prefix}\u{10FFFF}`;
}
