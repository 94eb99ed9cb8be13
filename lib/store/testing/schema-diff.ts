// Prisma's own `migrate` needs a native engine that it downloads. Its WebAssembly twin is an internal API, so only
// the migration script and the drift test use it, never the product.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as engine from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { schemaFor } from '@/scripts/prisma-schema.mjs';
import { MIGRATIONS_TABLE } from '../migrate';
import { PACKAGE_ROOT } from '../package-root';
import { migratePostgresql } from '../postgresql/driver';
import { migrateSqlite } from '../sqlite/driver';
import { scratchDatabase } from './databases';

const wasm = new WebAssembly.Instance(
  new WebAssembly.Module(
    readFileSync(join(PACKAGE_ROOT, 'node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm')),
  ),
  { './schema_engine_bg.js': engine },
).exports;
engine.__wbg_set_wasm(wasm);
wasm.__wbindgen_start();

/** The SQL that takes a database with every migration to the schema; null when they agree. */
export async function missingMigration(postgresqlUrl: string | undefined): Promise<string | null> {
  const { location, remove } = await scratchDatabase(postgresqlUrl);
  const { dataDir, databaseUrl } = location;
  const pool = databaseUrl ? catalogPool(databaseUrl) : undefined;
  try {
    if (databaseUrl) await migratePostgresql(databaseUrl);
    const adapter = pool ? new PrismaPg(pool) : catalogAdapter(await migrateSqlite(dataDir));
    const files = [{ path: 'schema.prisma', content: schemaFor(pool ? 'postgresql' : 'sqlite') }];
    const schemaEngine = await engine.SchemaEngine.new(
      { datamodels: files.map(({ path, content }) => [path, content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(adapter),
    );
    const { exitCode, stdout } = await schemaEngine.diff({
      from: { tag: 'schemaDatasource', files, configDir: dataDir },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [pool ? `public.${MIGRATIONS_TABLE}` : MIGRATIONS_TABLE], externalEnums: [] },
    });
    if (exitCode === 0) return null;
    // Ordered by bytes, as in SQLite: prefix ranges and cursors then mean the same whatever the server's locale.
    return pool ? stdout.replaceAll(/\bTEXT\b/g, 'TEXT COLLATE "C"') : stdout;
  } finally {
    await pool?.end();
    await remove();
  }
}

/** The adapter does not know the catalog's `"char"` and `name[]` columns, so they pass as text. */
function catalogPool(connectionString: string) {
  const [CHAR, TEXT, NAME_ARRAY, TEXT_ARRAY] = [18, 25, 1003, 1009];
  const asText = (oid: number) => (oid === CHAR ? TEXT : oid === NAME_ARRAY ? TEXT_ARRAY : oid);
  const pool = new pg.Pool({ connectionString });
  const query = pool.query.bind(pool);
  return Object.assign(pool, {
    async query(config: pg.QueryConfig) {
      const result = await query({
        ...config,
        types: { getTypeParser: (oid: number) => (config.types ?? pg.types).getTypeParser(asText(oid), 'text') },
      });
      for (const field of result.fields) field.dataTypeID = asText(field.dataTypeID);
      return result;
    },
  });
}

/** The engine asks for a partial index by a name in double quotes, which this build of SQLite does not take for text. */
function catalogAdapter(url: string) {
  const factory = new PrismaBetterSqlite3({ url });
  const connect = factory.connect.bind(factory);
  return Object.assign(factory, {
    async connect() {
      const adapter = await connect();
      const queryRaw = adapter.queryRaw.bind(adapter);
      adapter.queryRaw = (query) => queryRaw({ ...query, sql: query.sql.replace(/(?<=\bname ?= ?)"(\w+)"/, "'$1'") });
      return adapter;
    },
  });
}
