import type { Column, Details } from '@/lib/commands/details';
import type { Securable } from '@/lib/evaluator/facts';
import type { GrantRow } from '@/lib/evaluator/listing';
import type { State } from '@/lib/evaluator/state/state';
import type { Cell } from '../results';
import { ownerName } from './cells';

/** What one row is made from. */
export interface RowSubject {
  state: State;
  object: Securable;
  /** The object's catalog and schema, as far as it has them, and then itself. */
  levels: readonly Securable[];
  /** Read only when a column that is asked for needs them. */
  details: Details;
  column?: Column & { position: number };
  grant?: GrantRow;
}

export interface ViewColumn {
  read: (subject: RowSubject) => Cell | undefined;
  needsDetails?: true;
  /** What an equality on it narrows the search by: the name at one level, the owner or the grantee. */
  narrows?: number | 'owner' | 'grantee';
}

export interface InformationView {
  /** As in SQL, so TABLE also covers views. */
  kind: string;
  rowFor: 'object' | 'column' | 'grant';
  columns: Readonly<Record<string, ViewColumn>>;
}

type Columns = InformationView['columns'];

const underscored = (words: string): string => words.replaceAll(' ', '_');
const constant = (value: Cell): ViewColumn => ({ read: () => value });
const detail = (read: ViewColumn['read']): ViewColumn => ({ read, needsDetails: true });

/** Columns of Databricks' views that Grantline has no value for. They are there so that exports have the same shape. */
function unknown(names: string): Columns {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, constant(null)]));
}

/** The columns that name an object, from its catalog down. */
function keys(...names: string[]): Columns {
  return Object.fromEntries(
    names.map((name, level) => [name, { read: ({ levels }) => levels[level]?.name, narrows: level }]),
  );
}

const owner: ViewColumn = { read: ({ state, object }) => ownerName(state, object), narrows: 'owner' };
const comment = detail(({ details }) => details.comment);
const path: ViewColumn = { read: ({ object }) => object.path };
const AUDIT = unknown('created created_by last_altered last_altered_by');

const CATALOG_KEYS = keys('catalog_name');
const SCHEMA_KEYS = keys('catalog_name', 'schema_name');
const TABLE_KEYS = keys('table_catalog', 'table_schema', 'table_name');
const VOLUME_KEYS = keys('volume_catalog', 'volume_schema', 'volume_name');
const ROUTINE_KEYS = {
  ...keys('specific_catalog', 'specific_schema', 'specific_name'),
  ...keys('routine_catalog', 'routine_schema', 'routine_name'),
};

function tableType({ kind, subtype }: Securable): string | null {
  if (kind !== 'TABLE') return underscored(kind);
  return subtype === 'STREAMING' ? 'STREAMING_TABLE' : subtype;
}

function objects(kind: string, columns: Columns): InformationView {
  return { kind, rowFor: 'object', columns };
}

function privileges(kind: string, keyColumns: Columns): InformationView {
  const columns: Columns = {
    grantor: constant(null),
    grantee: { read: ({ grant }) => grant?.granteeName, narrows: 'grantee' },
    ...keyColumns,
    privilege_type: { read: ({ grant }) => grant && underscored(grant.privilege) },
    is_grantable: constant('NO'),
    inherited_from: { read: ({ grant, object }) => (grant?.on.id === object.id ? 'NONE' : grant?.on.kind) },
  };
  return { kind, rowFor: 'grant', columns };
}

export const INFORMATION_VIEWS: ReadonlyMap<string, InformationView> = new Map(
  Object.entries({
    catalogs: objects('CATALOG', { ...CATALOG_KEYS, catalog_owner: owner, comment, ...AUDIT }),
    schemata: objects('SCHEMA', { ...SCHEMA_KEYS, schema_owner: owner, comment, ...AUDIT }),
    tables: objects('TABLE', {
      ...TABLE_KEYS,
      table_type: { read: ({ object }) => tableType(object) },
      is_insertable_into: { read: ({ object }) => (object.kind === 'TABLE' ? 'YES' : 'NO') },
      commit_action: constant('PRESERVE'),
      table_owner: owner,
      comment,
      ...AUDIT,
      ...unknown('data_source_format storage_sub_directory'),
      storage_path: path,
    }),
    columns: {
      kind: 'TABLE',
      rowFor: 'column',
      columns: {
        ...TABLE_KEYS,
        column_name: { read: ({ column }) => column?.name },
        ordinal_position: { read: ({ column }) => column?.position },
        ...unknown('column_default is_nullable'),
        full_data_type: { read: ({ column }) => column?.type.toLowerCase() || null },
        data_type: { read: ({ column }) => column?.type.match(/\w+/)?.[0].toUpperCase() },
        ...unknown(`character_maximum_length character_octet_length numeric_precision numeric_precision_radix
          numeric_scale datetime_precision interval_type interval_precision maximum_cardinality is_identity
          identity_generation identity_start identity_increment identity_maximum identity_minimum identity_cycle
          is_generated generation_expression is_system_time_period_start is_system_time_period_end
          system_time_period_timestamp_generation is_updatable partition_index`),
        comment: { read: ({ column }) => column?.comment },
      },
    },
    volumes: objects('VOLUME', {
      ...VOLUME_KEYS,
      volume_type: { read: ({ object }) => object.subtype },
      volume_owner: owner,
      comment,
      storage_location: path,
      ...AUDIT,
    }),
    routines: objects('FUNCTION', {
      ...ROUTINE_KEYS,
      routine_owner: owner,
      routine_type: { read: ({ object }) => object.kind },
      routine_definition: detail(({ details }) => details.definition),
      security_type: { read: ({ object }) => object.subtype ?? 'DEFINER' },
      comment,
      ...AUDIT,
    }),
    catalog_privileges: privileges('CATALOG', CATALOG_KEYS),
    schema_privileges: privileges('SCHEMA', SCHEMA_KEYS),
    table_privileges: privileges('TABLE', TABLE_KEYS),
    volume_privileges: privileges('VOLUME', VOLUME_KEYS),
    routine_privileges: privileges('FUNCTION', ROUTINE_KEYS),
    external_location_privileges: privileges('EXTERNAL LOCATION', keys('external_location_name')),
    connection_privileges: privileges('CONNECTION', keys('connection_name')),
    credential_privileges: privileges('CREDENTIAL', keys('credential_name')),
    storage_credential_privileges: privileges('STORAGE CREDENTIAL', keys('storage_credential_name')),
    metastore_privileges: privileges('METASTORE', { metastore_id: { read: ({ object }) => object.name } }),
  } satisfies Record<string, InformationView>),
);
