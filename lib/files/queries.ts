import { CATALOG_KEYS, SCHEMA_KEYS, SPECIFIC_KEYS, TABLE_KEYS, VOLUME_KEYS } from './tables/view-keys';

/** The privilege views of a catalog and all in it: each one's name, the type of its objects, and their keys. */
const IN_CATALOGS = [
  ['catalog', 'CATALOG', CATALOG_KEYS],
  ['schema', 'SCHEMA', SCHEMA_KEYS],
  ['table', 'TABLE', TABLE_KEYS],
  ['volume', 'VOLUME', VOLUME_KEYS],
  ['routine', 'FUNCTION', SPECIFIC_KEYS],
] as const;
const OUTSIDE_CATALOGS = ['metastore', 'external_location', 'connection', 'storage_credential', 'credential'];

/** A container's own view has its grants once, where the others have them again for each object in it. */
const DIRECT = "WHERE coalesce(inherited_from, 'NONE') = 'NONE'";

function selectAll(view: string): string {
  return `SELECT * FROM system.information_schema.${view};`;
}

/** For Databricks: the grants on every catalog and all in it, in the columns of SHOW GRANTS. */
export const CATALOGS_QUERY = IN_CATALOGS.map(
  ([view, type, keys]) =>
    `SELECT grantee AS Principal, privilege_type AS ActionType, '${type}' AS ObjectType,
  concat_ws('.', ${keys.join(', ')}) AS ObjectKey
FROM system.information_schema.${view}_privileges ${DIRECT}`,
).join('\nUNION ALL\n');

export const GRANT_QUERIES = [
  ...OUTSIDE_CATALOGS.map((view) => selectAll(`${view}_privileges`)),
  ...IN_CATALOGS.map(([view]) => selectAll(`${view}_privileges ${DIRECT}`)),
];

export const OBJECT_QUERIES = ['catalogs', 'schemata', 'tables', 'volumes', 'routines', 'columns'].map(selectAll);
