import { createHash, randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import type { Author } from '@/lib/commands/metastore';
import type { Change, Facts, FactType } from '@/lib/evaluator/facts';
import { requirePrincipal } from '@/lib/evaluator/names';
import type { DatabaseLocation, Dialect } from '@/lib/store/db';
import { migrationsFolder } from '@/lib/store/migrate';
import { PACKAGE_ROOT } from '@/lib/store/package-root';
import { Store } from '@/lib/store/store';
import { generate, KNOWN } from './generate';
import type { Size } from './sizes';

const CACHE = process.env.GRANTLINE_BENCH_CACHE ?? join(PACKAGE_ROOT, '.cache', 'bench');
const CHANGES_PER_REVISION = 50_000;

/** A database of one's own, which `remove` deletes. */
export interface Installation {
  readonly location: DatabaseLocation;
  /** What points `grantline` at it. */
  readonly env: { GRANTLINE_DATA_DIR: string; DATABASE_URL: string };
  remove(): Promise<void>;
}

/** Without tables. */
export function emptyInstallation(dialect: Dialect): Promise<Installation> {
  return create(dialect, 'template0');
}

/** A database that is built once for each size, seed and schema, and then copied. */
export class Template {
  private readonly name: string;

  constructor(
    recipe: string,
    private readonly size: Size,
    seed: number,
    private readonly dialect: Dialect,
  ) {
    this.name = `grantline_bench_${recipe}_${size.name.toLowerCase()}_${seed}_${recipeHash(dialect, size, seed)}`;
  }

  /** Fills a new database, which becomes the template unless there is one. */
  async build<Result>(fill: (empty: Installation) => Promise<Result>): Promise<Result> {
    const installation = await emptyInstallation(this.dialect);
    try {
      const result = await fill(installation);
      const { dataDir, databaseUrl } = installation.location;
      if (await this.exists()) return result;
      if (databaseUrl) {
        await administer('VACUUM ANALYZE', [], databaseUrl);
        await administer(`ALTER DATABASE ${databaseIn(databaseUrl)} RENAME TO ${this.name}`);
      } else renameSync(dataDir, join(CACHE, this.name));
      return result;
    } finally {
      await installation.remove();
    }
  }

  async copy(fill: (empty: Installation) => Promise<unknown>): Promise<Installation> {
    if (!(await this.exists())) {
      console.error(`> Building ${this.size.name} on ${this.dialect}`);
      await this.build(fill);
    }
    const copy = await create(this.dialect, this.name);
    if (this.dialect === 'sqlite') cpSync(join(CACHE, this.name), copy.location.dataDir, { recursive: true });
    return copy;
  }

  private async exists(): Promise<boolean> {
    if (this.dialect === 'sqlite') return existsSync(join(CACHE, this.name));
    return (await administer('SELECT 1 FROM pg_database WHERE datname = $1', [this.name])).rowCount === 1;
  }
}

/** A copy of a seeded metastore whose facts have the generator's ids. */
export function seededInstallation(size: Size, seed: number, dialect: Dialect): Promise<Installation> {
  return new Template('saved', size, seed, dialect).copy(({ location }) => fill(location, size, seed));
}

async function create(dialect: Dialect, template: string): Promise<Installation> {
  mkdirSync(CACHE, { recursive: true });
  const location: DatabaseLocation = { dataDir: mkdtempSync(join(CACHE, 'run-')) };
  if (dialect === 'postgresql') {
    const name = `grantline_run_${randomUUID().replaceAll('-', '')}`;
    await administer(`CREATE DATABASE ${name} TEMPLATE ${template} STRATEGY FILE_COPY`);
    location.databaseUrl = Object.assign(new URL(serverUrl()), { pathname: name }).href;
  }
  const { dataDir, databaseUrl } = location;
  return {
    location,
    env: { GRANTLINE_DATA_DIR: dataDir, DATABASE_URL: databaseUrl ?? '' },
    async remove() {
      rmSync(dataDir, { recursive: true, force: true });
      if (databaseUrl) await administer(`DROP DATABASE IF EXISTS ${databaseIn(databaseUrl)} WITH (FORCE)`);
    },
  };
}

/** Through the store, so that the log and the search words are those of a real installation. */
async function fill(location: DatabaseLocation, size: Size, seed: number): Promise<void> {
  const { changes, setUpCount } = await generate(size, seed);
  const store = await Store.open(location);
  const save = (author: Author, some: readonly Change[]): Promise<unknown> =>
    store.write(author, (draft) => {
      for (const { type, after } of some) draft.restore<FactType>(type, after as Facts[FactType]);
    });
  try {
    await save({ principalId: null, door: 'setup' }, changes.slice(0, setUpCount));
    const principalId = await store.read((state) => requirePrincipal(state, KNOWN.admin).id);
    for (let start = setUpCount; start < changes.length; start += CHANGES_PER_REVISION) {
      await save({ principalId, door: 'cli' }, changes.slice(start, start + CHANGES_PER_REVISION));
    }
  } finally {
    await store.close();
  }
}

function recipeHash(dialect: Dialect, size: Size, seed: number): string {
  const hash = createHash('sha256').update(JSON.stringify([size, seed]));
  const migrations = migrationsFolder(dialect);
  for (const name of readdirSync(migrations).sort()) hash.update(readFileSync(join(migrations, name)));
  return hash
    .update(readFileSync(join(PACKAGE_ROOT, 'bench/metastore/generate.ts')))
    .digest('hex')
    .slice(0, 12);
}

function serverUrl(): string {
  const url = process.env.GRANTLINE_TEST_DATABASE_URL;
  if (!url) throw new Error('Name a PostgreSQL in GRANTLINE_TEST_DATABASE_URL, or pass --db sqlite.');
  return url;
}

function databaseIn(url: string): string {
  return new URL(url).pathname.slice(1);
}

async function administer(statement: string, values: unknown[] = [], url = serverUrl()): Promise<pg.QueryResult> {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statement, values).finally(() => client.end());
}
