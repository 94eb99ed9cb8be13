import type { Door } from '@/lib/commands/metastore';
import type { Privilege } from '@/lib/evaluator/privileges';
import { Pacer } from '@/lib/pacer';
import type { ChangeRow } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';

const FIRST_BATCH = 64;
const LARGEST_BATCH = 16_384;
const ROWS_PER_QUERY = 2000;
const KEY_SELECTION = 'SELECT c."revisionId", c."position", c."securableId"';
const WEIGHT = `CASE WHEN c."type" IN ('securable', 'principal') THEN 0 WHEN c."type" IN ('detail', 'source') THEN 2 ELSE 1 END`;

/**
 * Which changes are wanted. Lists of ids are longer than either database takes as parameters, so the queries spell
 * their values out: every field is an integer or one of our own words, and never a user's text.
 */
export interface LogFilter {
  actorIds?: readonly number[];
  door?: Door;
  principalIds?: readonly number[];
  /** Null stands for the changes that are about no object. */
  objectIds?: readonly (number | null)[];
  /** Beside `objectIds`: these containers, and all that is or was in them. */
  catalogIds?: readonly number[];
  schemaIds?: readonly number[];
  /** Beside `objectIds`: these objects' own facts, their bindings, and their grants of these privileges. */
  containers?: { ids: readonly number[]; privileges: readonly Privilege[] };
  /** The last word on each change that the rest lets through. */
  admits(securableId: number | null): boolean;
}

export type ChangeKey = Pick<ChangeRow, 'revisionId' | 'position' | 'securableId'>;

type IndexedColumn = 'securableId' | 'catalogId' | 'schemaId' | 'principalId' | 'otherPrincipalId';

/** A condition that one index answers; without a column, the log's own order does. */
interface Way {
  column?: IndexedColumn;
  condition: string;
}

function among(column: string, ids: readonly number[]): string {
  return ids.length > 0 ? `${column} IN (${ids.join(',')})` : 'FALSE';
}

function anyOf(ways: readonly Way[]): string {
  return `(${ways.map(({ condition }) => `(${condition})`).join(' OR ') || 'FALSE'})`;
}

function waysByObject({ objectIds, catalogIds = [], schemaIds = [], containers }: LogFilter): Way[] {
  if (!objectIds) return [{ condition: 'TRUE' }];
  const ids = objectIds.filter((id) => id !== null);
  const conditions = [
    ...(ids.length > 0 ? [among('c."securableId"', ids)] : []),
    ...(ids.length < objectIds.length ? ['c."securableId" IS NULL'] : []),
  ];
  if (containers?.ids.length) {
    const grants = containers.privileges.map(
      (privilege) => `coalesce(c."after", c."before") LIKE '%"privilege":"${privilege}"%'`,
    );
    const reachesDown = `c."type" IN ('securable', 'binding') OR c."type" = 'grant' AND (${grants.join(' OR ')})`;
    conditions.push(`${among('c."securableId"', containers.ids)} AND (${reachesDown})`);
  }
  const within = (column: IndexedColumn, containerIds: readonly number[]): Way[] =>
    containerIds.length > 0 ? [{ column, condition: among(`c."${column}"`, containerIds) }] : [];
  return [
    ...conditions.map((condition): Way => ({ column: 'securableId', condition })),
    ...within('catalogId', catalogIds),
    ...within('schemaId', schemaIds),
  ];
}

function waysOf(filter: LogFilter): Way[] {
  const { principalIds } = filter;
  const byObject = waysByObject(filter);
  if (!principalIds || byObject.length === 0) return byObject;
  return (['principalId', 'otherPrincipalId'] as const).map((column) => ({
    column,
    condition: `${among(`c."${column}"`, principalIds)} AND ${anyOf(byObject)}`,
  }));
}

/** Finds the changes that a filter wants, without reading the log around them wherever an index can tell. */
export class LogSearch {
  private readonly ways: Way[];
  private readonly pacer = new Pacer();

  constructor(
    private readonly store: Store,
    private readonly filter: LogFilter,
  ) {
    this.ways = waysOf(filter);
  }

  /** The newest `count` revisions in a range that have a wanted change, newest first. */
  async revisions(first: number, last: number, count: number): Promise<number[]> {
    const found = new Set<number>();
    for (let batch = FIRST_BATCH; first <= last;) {
      const range = `BETWEEN ${first} AND ${last}`;
      const keys = await this.firstKeys((way) => this.newestBy(way, range), '"revisionId" DESC', batch);
      for (const key of keys) if (this.filter.admits(key.securableId)) found.add(key.revisionId);
      const oldest = keys[batch - 1]?.revisionId;
      if (oldest === undefined || found.size >= count) break;
      // The batch may have ended inside this revision.
      if (!found.has(oldest) && (await this.keysIn(oldest, 0, 1)).length > 0) found.add(oldest);
      last = oldest - 1;
      // More keys of long revisions would tell nothing more.
      if (keys[0]?.revisionId !== oldest) batch = Math.min(batch * 2, LARGEST_BATCH);
      await this.pacer.pause();
    }
    return [...found].slice(0, count);
  }

  /** The first `count` wanted changes of one revision, from a position on. */
  async keysIn(revision: number, start: number, count: number): Promise<ChangeKey[]> {
    const found: ChangeKey[] = [];
    const select = (way: Way): string =>
      `${this.changesBy(way)} WHERE ${way.condition} AND c."revisionId" = ${revision} AND c."position" >= ${start}
       ORDER BY c."position"`;
    for (
      let batch = Math.min(Math.max(count, FIRST_BATCH), LARGEST_BATCH);
      ;
      batch = Math.min(batch * 2, LARGEST_BATCH)
    ) {
      const keys = await this.firstKeys(select, '"position"', batch);
      for (const key of keys) if (this.filter.admits(key.securableId)) found.push(key);
      const last = keys[batch - 1];
      if (!last || found.length >= count) return found.slice(0, count);
      start = last.position + 1;
      await this.pacer.pause();
    }
  }

  /** Every wanted change of some short revisions. A drop logs its object last, so a sample can ask for the gist first. */
  async keysInAll(revisions: readonly number[], { gistFirst = false } = {}): Promise<ChangeKey[]> {
    if (revisions.length === 0) return [];
    const keys = await this.keys(
      `${KEY_SELECTION} FROM ${this.changesBy({ condition: 'TRUE' })}
       WHERE ${among('c."revisionId"', revisions)} AND ${anyOf(this.ways)} 
       ORDER BY ${gistFirst ? `${WEIGHT}, ` : ''}c."position"`,
    );
    return keys.filter(({ securableId }) => this.filter.admits(securableId));
  }

  /** In the order of the keys. */
  async rows(keys: readonly ChangeKey[]): Promise<ChangeRow[]> {
    const batches: ChangeRow[][] = [];
    for (let start = 0; start < keys.length; start += ROWS_PER_QUERY) {
      const batch = keys.slice(start, start + ROWS_PER_QUERY);
      const values = batch.map(({ revisionId, position }, order) => `(${revisionId},${position},${order})`).join(',');
      const rows = await this.store.db.$queryRawUnsafe<ChangeRow[]>(
        `SELECT c.* FROM (VALUES ${values}) AS k CROSS JOIN "Change" c
         WHERE c."revisionId" = k.column1 AND c."position" = k.column2 ORDER BY k.column3`,
      );
      batches.push(rows);
      await this.pacer.pause();
    }
    return batches.flat();
  }

  /** SQLite joins in the order that is written: an index of changes leads if there is one, and else the revisions. */
  private newestBy(way: Way, range: string): string {
    const { actorIds, door } = this.filter;
    const headers = [...(actorIds ? [among('r."actorId"', actorIds)] : []), ...(door ? [`r."door" = '${door}'`] : [])];
    const changes = this.changesBy(way);
    const [tables, revision] =
      headers.length === 0
        ? [changes, 'c."revisionId"']
        : way.column
          ? [`${changes} CROSS JOIN "Revision" r`, 'c."revisionId"']
          : [`"Revision" r CROSS JOIN ${changes}`, 'r."id"'];
    const conditions = [way.condition, ...headers, ...(headers.length > 0 ? ['r."id" = c."revisionId"'] : [])];
    return `${tables} WHERE ${conditions.join(' AND ')} AND ${revision} ${range} ORDER BY ${revision} DESC`;
  }

  /** SQLite has no statistics to choose an index by. */
  private changesBy({ column }: Way): string {
    if (this.store.database.dialect !== 'sqlite') return '"Change" c';
    return `"Change" c INDEXED BY "${column ? `Change_${column}_revisionId_position_idx` : 'sqlite_autoindex_Change_1'}"`;
  }

  /** The first of what all ways find. Each stops by itself, so that none is read to its end. */
  private async firstKeys(from: (way: Way) => string, order: string, count: number): Promise<ChangeKey[]> {
    if (this.ways.length === 0) return [];
    const each = this.ways.map((way) => `SELECT * FROM (${KEY_SELECTION} FROM ${from(way)} LIMIT ${count}) AS way`);
    return this.keys(`${each.join(' UNION ')} ORDER BY ${order} LIMIT ${count}`);
  }

  private keys(query: string): Promise<ChangeKey[]> {
    return this.store.db.$queryRawUnsafe<ChangeKey[]>(query);
  }
}
