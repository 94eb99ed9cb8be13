import { rulesOf, type Kind } from '@/lib/evaluator/kinds';
import { UC } from '@/lib/wire/names';
import type { Query } from './transport';

export type Dialect = 'databricks' | 'open-source';

/** One listing of upstream's. */
export interface Collection {
  path: string;
  listKey: string;
  /** The first is meant where an item does not say. */
  kinds: readonly [Kind, ...Kind[]];
  idField?: string;
  /** What Databricks takes so as to leave out less. */
  query?: Query;
  openSource?: true;
}

const BROWSED = { include_browse: true, max_results: 0 };
const UNBOUND = { include_unbound: true, max_results: 0 };

function under(name: string, kinds: Collection['kinds'], more?: Partial<Collection>): Collection {
  return { path: `${UC}/${name}`, listKey: name.replace('-', '_'), kinds, query: { max_results: 0 }, ...more };
}

const COLLECTIONS: readonly Collection[] = [
  under('catalogs', ['CATALOG'], { query: { ...BROWSED, ...UNBOUND }, openSource: true }),
  under('schemas', ['SCHEMA'], { idField: 'schema_id', query: BROWSED, openSource: true }),
  under('tables', ['TABLE', 'VIEW', 'MATERIALIZED VIEW', 'METRIC VIEW'], {
    idField: 'table_id',
    query: { ...BROWSED, omit_properties: true },
    openSource: true,
  }),
  under('volumes', ['VOLUME'], { idField: 'volume_id', query: BROWSED, openSource: true }),
  under('functions', ['FUNCTION', 'PROCEDURE'], { idField: 'function_id', query: BROWSED, openSource: true }),
  under('models', ['MODEL'], { listKey: 'registered_models', query: BROWSED, openSource: true }),
  under('storage-credentials', ['STORAGE CREDENTIAL'], { query: UNBOUND }),
  under('credentials', ['SERVICE CREDENTIAL'], { query: { ...UNBOUND, purpose: 'SERVICE' } }),
  under('external-locations', ['EXTERNAL LOCATION'], { query: { ...BROWSED, ...UNBOUND }, openSource: true }),
  under('connections', ['CONNECTION'], { idField: 'connection_id' }),
  under('shares', ['SHARE']),
  under('recipients', ['RECIPIENT']),
  under('providers', ['PROVIDER']),
  { path: '/api/2.0/lineage-tracking/external-metadata', listKey: 'external_metadata', kinds: ['EXTERNAL METADATA'] },
  { path: '/api/2.0/clean-rooms', listKey: 'clean_rooms', kinds: ['CLEAN ROOM'] },
];

const BY_DIALECT: Record<Dialect, readonly Collection[]> = {
  databricks: COLLECTIONS,
  'open-source': [
    ...COLLECTIONS.filter(({ openSource }) => openSource).map((collection) => ({ ...collection, query: {} })),
    under('credentials', ['STORAGE CREDENTIAL'], { query: {} }),
  ],
};

/** The listings of what an object of this kind holds. */
export function collectionsIn(dialect: Dialect, kind: string): Collection[] {
  return BY_DIALECT[dialect].filter(({ kinds }) => rulesOf(kinds[0]).parent === kind);
}

export function collectionOf(dialect: Dialect, kind: string): Collection | undefined {
  return BY_DIALECT[dialect].find(({ kinds }) => (kinds as readonly string[]).includes(kind));
}
