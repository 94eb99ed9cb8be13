import type { ReactNode } from 'react';
import { Section } from '@/components/ui/page';
import { SqlSnippet } from '@/components/ui/sql-snippet';
import { Tabs } from '@/components/ui/tabs';
import { CATALOGS_QUERY, GRANT_QUERIES, OBJECT_QUERIES } from '@/lib/files/queries';

const ONE_OBJECT = `SHOW GRANTS ON TABLE my_catalog.my_schema.my_table;
SHOW GRANTS ON SCHEMA my_catalog.my_schema;
SHOW GRANTS ON CATALOG my_catalog;`;

const SCIM = `databricks users list --output json > users.json
databricks service-principals list --output json > service-principals.json
databricks groups list --output json > groups.json`;

const MEMBERS = `group,member
analysts,ana@example.com
analysts,interns
interns,ivo@example.com`;

const TERRAFORM = 'terraform show -json > terraform.json';

function Step({ text, code, label }: { text: string; code: string; label: string }): ReactNode {
  return (
    <div className="mb-4 flex flex-col gap-2">
      <p className="text-muted">{text}</p>
      <SqlSnippet sql={code} label={label} />
    </div>
  );
}

const TABS = [
  {
    id: 'grants',
    label: 'Grants',
    content: (
      <>
        <Step
          text="Run this in the SQL editor as a metastore admin, since others see only some grants, and download all rows as CSV or Excel. It lists the grants on every catalog and all in it."
          code={CATALOGS_QUERY}
          label="query for every catalog"
        />
        <Step
          text="Or export a view at a time. The first five have the grants outside catalogs."
          code={GRANT_QUERIES.join('\n')}
          label="queries for each view"
        />
        <Step
          text="Or export one object of any kind. Also export its schema and its catalog, which hold the USE privileges."
          code={ONE_OBJECT}
          label="queries for one object"
        />
      </>
    ),
  },
  {
    id: 'objects',
    label: 'Objects and owners',
    content: (
      <Step
        text="These add owners, types, comments and columns, and the objects that have no grant of their own. An owner has access without any grant, so answers are incomplete until owners are known."
        code={OBJECT_QUERIES.join('\n')}
        label="queries for objects"
      />
    ),
  },
  {
    id: 'members',
    label: 'Group members',
    content: (
      <>
        <Step
          text="Save the SCIM lists with Databricks' command line, and import the three together."
          code={SCIM}
          label="commands for SCIM lists"
        />
        <Step
          text="Or export a table from your identity provider, one member a row. A member is an e-mail address, an application id or another group."
          code={MEMBERS}
          label="example membership list"
        />
      </>
    ),
  },
  {
    id: 'terraform',
    label: 'Terraform',
    content: (
      <Step
        text="Run this where the configuration is; name a plan file to get what it would leave. Only databricks_grant and databricks_grants are read, in every module, and nothing else of the file is kept."
        code={TERRAFORM}
        label="command for Terraform"
      />
    ),
  },
];

export function ExportQueries(): ReactNode {
  return (
    <div className="mt-2 border-t pt-5">
      <Section title="Get the files from Databricks">
        <Tabs label="What to export" tabs={TABS} />
      </Section>
    </div>
  );
}
