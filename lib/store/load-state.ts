import { join, raw, sqltag as sql, type Sql } from '@prisma/client/runtime/client';
import type { Facts, FactType } from '@/lib/evaluator/facts';
import { State } from '@/lib/evaluator/state/state';
import { quoted } from './bulk';
import type { Db, Dialect } from './db';
import { FACT_TABLES, FACT_TYPES, type FactTable } from './fact-tables';

const PAGE_ROWS = 20_000;

/** `snapshot` must hold still, or the state would mix revisions. */
export async function loadState(snapshot: Db, dialect: Dialect): Promise<State> {
  const state = new State();
  const head = await snapshot.revision.findFirst({ orderBy: { id: 'desc' } });
  if (!head) return state;
  for (const type of FACT_TYPES) {
    if (type === 'detail') continue;
    for await (const page of pagesOf(snapshot, dialect, FACT_TABLES[type]))
      state.load<FactType>(type, page as Facts[FactType][]);
  }
  state.revision = head.id;
  state.lastId = head.lastId;
  return state;
}

async function* pagesOf(snapshot: Db, dialect: Dialect, table: FactTable): AsyncGenerator<object[]> {
  const keywordColumns = Object.keys(table.columns).filter((column) => table.columns[column] === 'keyword');
  const keywords = new Map<unknown, unknown>();
  for (let afterId = 0; ;) {
    // One JSON text a page is several times faster than Prisma's rows.
    const [{ page, lastId }] = await snapshot.$queryRaw<[{ page: string; lastId: number | bigint | null }]>`
      SELECT ${asJsonArray(dialect, table)} AS page, max(id) AS "lastId"
      FROM (SELECT * FROM ${quoted(table.name)} WHERE id > ${afterId} ORDER BY id LIMIT ${PAGE_ROWS}) AS fact`;
    if (lastId === null) return;
    const facts = JSON.parse(page) as Record<string, unknown>[];
    for (const fact of facts) {
      for (const column of keywordColumns) {
        if (keywords.has(fact[column])) fact[column] = keywords.get(fact[column]);
        else keywords.set(fact[column], fact[column]);
      }
    }
    yield facts;
    afterId = Number(lastId);
  }
}

function asJsonArray(dialect: Dialect, { columns }: FactTable): Sql {
  if (dialect === 'postgresql') return sql`json_agg(fact)::text`;
  const fields = Object.entries(columns).map(([column, kind]) =>
    raw(`'${column}', ${kind === 'boolean' ? `json(iif("${column}", 'true', 'false'))` : `"${column}"`}`),
  );
  return sql`json_group_array(json_object(${join(fields)}))`;
}
