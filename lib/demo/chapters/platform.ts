import type { Command } from '@/lib/commands/schema';
import { email, EVERYONE, type Chapter } from '../chapter';
import { ADMIN } from '../personas';

function credential(kind: 'STORAGE CREDENTIAL' | 'SERVICE CREDENTIAL', name: string, comment: string): Command {
  const identity = `arn:aws:iam::123456789012:role/${name.replaceAll('_', '-')}`;
  const properties = [
    { key: 'cloud', value: 'AWS' },
    { key: 'identity', value: identity },
  ];
  return { type: 'create', kind, name, comment, properties };
}

export const PLATFORM: Chapter[] = [
  {
    by: email('wei.zhang'),
    reason: 'Register the cloud roles, and what clusters may install',
    commands: [
      credential('STORAGE CREDENTIAL', 'lake_access', 'Reads and writes the data lake.'),
      credential('STORAGE CREDENTIAL', 'finance_vault', 'Reaches the ledger bucket and nothing else.'),
      credential('SERVICE CREDENTIAL', 'secrets_reader', 'Fetches database passwords from the secrets service.'),
      { type: 'setAllowlistEntry', present: true, entry: { type: 'MAVEN', value: 'org.postgresql:postgresql' } },
      { type: 'setAllowlistEntry', present: true, entry: { type: 'JAR', value: 's3://fernhill-lake/platform/jars/' } },
      {
        type: 'setAllowlistEntry',
        present: true,
        entry: { type: 'INIT SCRIPT', value: 's3://fernhill-lake/platform/init/monitoring.sh' },
      },
    ],
  },
  {
    by: email('wei.zhang'),
    reason: 'Open the lake and the CRM to data engineering',
    sql: `
      CREATE EXTERNAL LOCATION landing URL 's3://fernhill-lake/landing' WITH (STORAGE CREDENTIAL lake_access)
        COMMENT 'Where tills, the web shop and suppliers drop their files.';
      CREATE EXTERNAL LOCATION warehouse URL 's3://fernhill-lake/warehouse' WITH (STORAGE CREDENTIAL lake_access)
        COMMENT 'Managed storage of the business catalogs.';
      CREATE EXTERNAL LOCATION ledger URL 's3://fernhill-finance/ledger' WITH (STORAGE CREDENTIAL finance_vault)
        COMMENT 'Managed storage of the finance catalog.';
      CREATE CONNECTION crm_postgres TYPE postgresql OPTIONS (host 'crm.db.example.com', port '5432')
        WITH (SERVICE CREDENTIAL secrets_reader) COMMENT 'Read replica of the CRM.';

      GRANT BROWSE, READ FILES, CREATE EXTERNAL TABLE, CREATE EXTERNAL VOLUME
        ON EXTERNAL LOCATION landing TO data_engineers;
      GRANT WRITE FILES ON EXTERNAL LOCATION landing TO nightly_ingest;
      GRANT ACCESS ON SERVICE CREDENTIAL secrets_reader TO nightly_ingest;
      GRANT USE CONNECTION ON CONNECTION crm_postgres TO data_engineers;
      GRANT CREATE EXTERNAL METADATA ON METASTORE TO data_engineers;
      GRANT CREATE SHARE, CREATE RECIPIENT, CREATE CLEAN ROOM ON METASTORE TO sales_data_owners;

      ALTER STORAGE CREDENTIAL finance_vault BIND WORKSPACE production;
      ALTER STORAGE CREDENTIAL finance_vault SET ISOLATED;
      ALTER STORAGE CREDENTIAL lake_access OWNER TO platform_admins;
      ALTER STORAGE CREDENTIAL finance_vault OWNER TO platform_admins;
      ALTER SERVICE CREDENTIAL secrets_reader OWNER TO platform_admins;
      ALTER EXTERNAL LOCATION landing OWNER TO platform_admins;
      ALTER EXTERNAL LOCATION warehouse OWNER TO platform_admins;
      ALTER EXTERNAL LOCATION ledger OWNER TO platform_admins;
      ALTER CONNECTION crm_postgres OWNER TO platform_admins;`,
  },
  {
    by: ADMIN,
    reason: 'A catalog for each department, and one vocabulary for tags',
    sql: `
      CREATE GOVERNED TAG sensitivity VALUES ('public', 'internal', 'confidential', 'restricted');
      CREATE GOVERNED TAG pii VALUES ('name', 'email', 'phone', 'address', 'bank account');
      CREATE GOVERNED TAG certified;
      ${['sales_data_owners', 'controllers', 'people_team']
        .map(
          (group) =>
            `GRANT ASSIGN ON GOVERNED TAG sensitivity TO ${group}; GRANT ASSIGN ON GOVERNED TAG pii TO ${group};`,
        )
        .join('\n')}
      GRANT ASSIGN ON GOVERNED TAG certified TO sales_data_owners;

      COMMENT ON CATALOG main IS 'Came with the metastore. Put new work in the catalog of a department.';
      CREATE CATALOG sales MANAGED LOCATION 's3://fernhill-lake/warehouse/sales'
        COMMENT 'Orders, customers and products of Fernhill Outfitters, from the stores and the web shop.';
      CREATE CATALOG marketing MANAGED LOCATION 's3://fernhill-lake/warehouse/marketing'
        COMMENT 'Campaigns and what visitors do on the site.';
      CREATE CATALOG finance MANAGED LOCATION 's3://fernhill-finance/ledger/catalog'
        COMMENT 'The books. Written from production, and read-only from analytics.';
      CREATE CATALOG people COMMENT 'Staff records and pay.';
      CREATE CATALOG ml COMMENT 'Features and models.';
      ${['sales', 'marketing', 'finance', 'people', 'ml'].map((name) => `DROP SCHEMA ${name}.default;`).join('\n')}

      ALTER CATALOG finance BIND WORKSPACE production;
      ALTER CATALOG finance BIND WORKSPACE analytics READ ONLY;
      ALTER CATALOG finance SET ISOLATED;
      ALTER CATALOG people BIND WORKSPACE production;
      ALTER CATALOG people SET ISOLATED;
      GRANT BROWSE ON CATALOG sales TO ${EVERYONE};
      GRANT BROWSE ON CATALOG marketing TO ${EVERYONE};
      GRANT BROWSE ON CATALOG finance TO analysts;

      ALTER CATALOG sales OWNER TO sales_data_owners;
      ALTER CATALOG marketing OWNER TO marketing_analysts;
      ALTER CATALOG finance OWNER TO controllers;
      ALTER CATALOG people OWNER TO people_team;
      ALTER CATALOG ml OWNER TO ml_engineers;`,
  },
];
