function selectAll(view: string): string {
  return `SELECT * FROM system.information_schema.${view};`;
}

/** What to run in Databricks for the tables that an import reads. */
export const GRANT_QUERIES = [
  // A container's own view has its grants once, where these have them again for each object in it.
  ...['catalog', 'schema', 'table', 'volume', 'routine'].map((kind) =>
    selectAll(`${kind}_privileges WHERE inherited_from = 'NONE' OR inherited_from IS NULL`),
  ),
  ...['metastore', 'external_location', 'connection', 'storage_credential', 'credential'].map((kind) =>
    selectAll(`${kind}_privileges`),
  ),
];

export const OBJECT_QUERIES = ['catalogs', 'schemata', 'tables', 'volumes', 'routines', 'columns'].map(selectAll);
