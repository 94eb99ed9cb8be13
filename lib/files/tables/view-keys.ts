/** The columns in which the views of the information schema name an object, from its catalog down. */
export const CATALOG_KEYS = ['catalog_name'];
export const SCHEMA_KEYS = ['catalog_name', 'schema_name'];
export const TABLE_KEYS = ['table_catalog', 'table_schema', 'table_name'];
export const VOLUME_KEYS = ['volume_catalog', 'volume_schema', 'volume_name'];
/** A view of routines has both sets, and a query may have kept either. */
export const SPECIFIC_KEYS = ['specific_catalog', 'specific_schema', 'specific_name'];
export const ROUTINE_KEYS = ['routine_catalog', 'routine_schema', 'routine_name'];

const IN_SCHEMA = ['table_name', 'volume_name', 'specific_name', 'routine_name'];

/** Columns which show that the rows are about something else than these keys name, so that no grant lands too high. */
export function rivalKeys(keys: readonly string[]): string[] {
  if (keys === ROUTINE_KEYS) return ['specific_name'];
  if (keys.length === 3) return [];
  return keys === SCHEMA_KEYS
    ? IN_SCHEMA
    : [...IN_SCHEMA, 'schema_name', ...(keys === CATALOG_KEYS ? [] : CATALOG_KEYS)];
}
