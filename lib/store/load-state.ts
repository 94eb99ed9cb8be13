import { setImmediate } from 'node:timers/promises';
import { compileFunction } from 'node:vm';
import { join, sqltag as sql } from '@prisma/client/runtime/client';
import { PRINCIPAL_KINDS, type Facts, type FactType } from '@/lib/evaluator/facts';
import { KINDS } from '@/lib/evaluator/kinds';
import { PRIVILEGES } from '@/lib/evaluator/privileges';
import { State } from '@/lib/evaluator/state/state';
import { quoted } from './bulk';
import type { Db, Dialect } from './db';
import { FACT_TABLES, FACT_TYPES, type FactTable } from './fact-tables';

const PAGE_ROWS = 4_000;
/** The program's own copy of each word, which facts then share and which compares by its address. */
const KEYWORDS = new Map<unknown, string>([...KINDS, ...PRIVILEGES, ...PRINCIPAL_KINDS].map((word) => [word, word]));

type Fact = Facts[FactType];
type FactMaker = (columns: unknown[][], row: number) => Fact;
type Page = Record<string, string | number | bigint | null>;

/** `snapshot` must hold still, or the state would mix revisions. */
export async function loadState(snapshot: Db, dialect: Dialect): Promise<State> {
  const state = new State();
  const head = await snapshot.revision.findFirst({ orderBy: { id: 'desc' } });
  if (!head) return state;
  for (const type of FACT_TYPES) {
    if (type !== 'detail') state.load<FactType>(type, await readFacts(snapshot, dialect, FACT_TABLES[type]));
  }
  state.revision = head.id;
  state.lastId = head.lastId;
  return state;
}

async function readFacts(snapshot: Db, dialect: Dialect, table: FactTable): Promise<Fact[]> {
  const facts: Fact[] = [];
  const factAt = factMaker(table);
  let next = readPage(snapshot, dialect, table, 0);
  for (;;) {
    const { lastId, ...texts } = await next;
    if (lastId === null) return facts;
    // PostgreSQL works on the next page while this one is decoded. A failure is thrown where it is awaited.
    (next = readPage(snapshot, dialect, table, Number(lastId))).catch(() => undefined);
    await setImmediate();
    const columns = Object.entries(table.columns).map(([column, kind]) => decode(texts[column] as string, kind));
    for (let row = 0; row < (columns[0] as unknown[]).length; row++) facts.push(factAt(columns, row));
  }
}

/** One JSON array for each column is several times faster than Prisma's rows. */
async function readPage(snapshot: Db, dialect: Dialect, { name, columns }: FactTable, afterId: number): Promise<Page> {
  const arrays = Object.keys(columns)
    .map(quoted)
    .map((column) =>
      dialect === 'sqlite'
        ? sql`json_group_array(${column}) AS ${column}`
        : sql`array_to_json(array_agg(${column}))::text AS ${column}`,
    );
  const [page] = await snapshot.$queryRaw<[Page]>`
    SELECT ${join(arrays)}, max(id) AS "lastId"
    FROM (SELECT * FROM ${quoted(name)} WHERE id > ${afterId} ORDER BY id LIMIT ${PAGE_ROWS}) AS fact`;
  return page;
}

function decode(text: string, kind: FactTable['columns'][string]): unknown[] {
  const values = JSON.parse(text) as unknown[];
  if (kind === 'boolean') return values.map(Boolean);
  return kind === 'keyword' ? values.map((value) => KEYWORDS.get(value) ?? value) : values;
}

/** Compiled from our own column names, since only a literal makes objects that are compact and quick to build. */
function factMaker({ columns }: FactTable): FactMaker {
  const fields = Object.keys(columns).map((column, at) => `${column}: columns[${at}][row]`);
  return compileFunction(`return { ${fields.join()} };`, ['columns', 'row']) as FactMaker;
}
