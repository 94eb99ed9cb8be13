import type { ReactNode } from 'react';
import { Section } from '@/components/ui/page';
import { SqlSnippet } from '@/components/ui/sql-snippet';

const ONE_OBJECT = 'SHOW GRANTS ON TABLE my_catalog.my_schema.my_table;';

/** Each privilege view of the information schema, the type of its objects, and the columns of their names. */
const VIEWS = [
  ['catalog', 'CATALOG', 'catalog_name'],
  ['schema', 'SCHEMA', 'catalog_name, schema_name'],
  ['table', 'TABLE', 'table_catalog, table_schema, table_name'],
  ['volume', 'VOLUME', 'volume_catalog, volume_schema, volume_name'],
  ['routine', 'FUNCTION', 'specific_catalog, specific_schema, specific_name'],
];

const EVERY_CATALOG = VIEWS.map(
  ([view, type, columns]) =>
    `SELECT grantee AS Principal, privilege_type AS ActionType, '${type}' AS ObjectType,
  concat_ws('.', ${columns}) AS ObjectKey
FROM system.information_schema.${view}_privileges WHERE coalesce(inherited_from, 'NONE') = 'NONE'`,
).join('\nUNION ALL\n');

const MEMBERS = `group,member
analysts,ana@example.com
analysts,interns
interns,ivo@example.com`;

export function ExportQueries(): ReactNode {
  return (
    <div className="mt-2 flex flex-col gap-4 border-t pt-5">
      <Section
        title="Get the grants from Databricks"
        description="Run this in the SQL editor as a metastore admin, and download all rows as CSV. It lists the grants on every catalog and all in it."
      >
        <SqlSnippet sql={EVERY_CATALOG} label="query for every catalog" />
        <p className="text-muted">
          Or export one object of any kind, with the grants that it inherits. Also export its schema and its catalog,
          which hold the USE privileges.
        </p>
        <SqlSnippet sql={ONE_OBJECT} label="query for one object" />
      </Section>
      <Section
        title="List the members of your groups"
        description="Export them from your identity provider, one member a row. A member is an e-mail address, an application id or another group."
      >
        <SqlSnippet sql={MEMBERS} label="example membership list" />
      </Section>
    </div>
  );
}
