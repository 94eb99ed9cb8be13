import type { FactRow } from '@/lib/commands/import/rows';
import type { Command } from '@/lib/commands/schema';
import { email, EVERYONE, type Chapter } from '../chapter';
import { ADMIN, DATA_OWNER } from '../personas';

const ORIGIN = { file: 'mounted catalogs', line: 1, type: 'object', owner: 'platform_admins' } as const;

function schema(name: string): FactRow {
  return { ...ORIGIN, kind: 'SCHEMA', name };
}

function table(name: string, subtype: string, comment: string, types: Record<string, string>): FactRow {
  const columns = Object.entries(types).map(([column, type]) => ({ name: column, type }));
  return { ...ORIGIN, kind: 'TABLE', name, subtype, comment, columns };
}

function system(name: string, product: string, entity: string, comment: string): Command {
  const properties = [
    { key: 'system', value: product },
    { key: 'entity', value: entity },
  ];
  return { type: 'create', kind: 'EXTERNAL METADATA', name, comment, properties };
}

function lineage(name: string, direction: 'UPSTREAM' | 'DOWNSTREAM', other: string): Command {
  const object = { kind: 'EXTERNAL METADATA', name };
  return { type: 'setLineage', object, direction, other: { kind: 'TABLE', name: other }, present: true };
}

const CLEAN_ROOM = { kind: 'CLEAN ROOM', name: 'trailpeak_audience' };

export const OUTSIDE: Chapter[] = [
  {
    by: ADMIN,
    reason: 'Mount the CRM, parcel tracking and weather data',
    sql: `
      CREATE FOREIGN CATALOG crm USING CONNECTION crm_postgres OPTIONS (database 'crm')
        COMMENT 'Live from the CRM. Each query runs on its read replica.';
      CREATE PROVIDER swiftparcel COMMENT 'The carrier that delivers web orders.';
      CREATE PROVIDER open_skies MARKETPLACE COMMENT 'Weather observations and forecasts.';
      CREATE CATALOG deliveries USING SHARE swiftparcel.fernhill_tracking COMMENT 'Parcel scans, from the carrier.';
      CREATE CATALOG weather USING SHARE open_skies.europe_daily COMMENT 'Daily weather for European cities.';
      GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG crm TO data_engineers;
      GRANT BROWSE ON CATALOG crm TO analysts;
      GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG deliveries TO data_engineers;
      GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG weather TO ${EVERYONE};
      ALTER CATALOG crm OWNER TO platform_admins;
      ALTER CATALOG deliveries OWNER TO platform_admins;
      ALTER CATALOG weather OWNER TO platform_admins;`,
    facts: [
      schema('crm.public'),
      table('crm.public.accounts', 'FOREIGN', 'Clubs and schools that buy in bulk.', {
        id: 'BIGINT',
        name: 'STRING',
        account_manager: 'STRING',
      }),
      table('crm.public.support_tickets', 'FOREIGN', 'Questions and complaints.', {
        id: 'BIGINT',
        customer_id: 'BIGINT',
        subject: 'STRING',
        opened_at: 'TIMESTAMP',
      }),
      schema('deliveries.tracking'),
      table('deliveries.tracking.parcel_scans', 'MANAGED', 'Each scan from warehouse to door.', {
        parcel_id: 'STRING',
        order_id: 'BIGINT',
        status: 'STRING',
        scanned_at: 'TIMESTAMP',
      }),
      schema('weather.daily'),
      table('weather.daily.observations', 'MANAGED', 'What the weather was.', {
        city: 'STRING',
        day: 'DATE',
        max_celsius: 'DOUBLE',
        rain_mm: 'DOUBLE',
      }),
      table('weather.daily.forecasts', 'MANAGED', 'The next 14 days.', {
        city: 'STRING',
        day: 'DATE',
        max_celsius: 'DOUBLE',
        chance_of_rain: 'DOUBLE',
      }),
    ],
  },
  {
    by: DATA_OWNER,
    reason: 'Share sales figures with suppliers, as their contracts say',
    sql: `
      CREATE RECIPIENT trailpeak_boots COMMENT 'Supplies footwear.';
      CREATE RECIPIENT northwind_textiles COMMENT 'Supplies jackets and tents.';
      CREATE RECIPIENT retail_benchmark COMMENT 'An industry survey. The contract is not signed yet.';
      CREATE SHARE supplier_insights COMMENT 'What sells, for those who make it.';
      ALTER SHARE supplier_insights ADD TABLE sales.curated.products;
      ALTER SHARE supplier_insights ADD VIEW sales.reporting.top_products;
      ALTER SHARE supplier_insights ADD VOLUME sales.curated.product_images;
      GRANT SELECT ON SHARE supplier_insights TO RECIPIENT trailpeak_boots;
      GRANT SELECT ON SHARE supplier_insights TO RECIPIENT northwind_textiles;
      CREATE SHARE store_directory COMMENT 'Where the shops are.';
      ALTER SHARE store_directory ADD TABLE sales.curated.stores;
      GRANT SELECT ON SHARE store_directory TO RECIPIENT trailpeak_boots;`,
  },
  {
    by: DATA_OWNER,
    reason: 'Measure the joint campaign without handing over customers',
    sql: `
      CREATE CLEAN ROOM trailpeak_audience COMMENT 'With Trailpeak Boots: how many customers do both have?';
      GRANT BROWSE ON CLEAN ROOM trailpeak_audience TO analysts;
      GRANT EXECUTE CLEAN ROOM TASK ON CLEAN ROOM trailpeak_audience TO marketing_analysts;`,
    commands: [
      { type: 'setAsset', object: CLEAN_ROOM, asset: { kind: 'TABLE', name: 'sales.curated.orders' }, present: true },
      { type: 'setAsset', object: CLEAN_ROOM, asset: { kind: 'TABLE', name: 'sales.curated.stores' }, present: true },
      { type: 'setNotebook', object: CLEAN_ROOM, notebook: 'Audience overlap', present: true },
      { type: 'setNotebook', object: CLEAN_ROOM, notebook: 'Campaign lift by region', present: true },
    ],
  },
  {
    by: email('hannah.fischer'),
    reason: 'Record what feeds the lake and what reads from it',
    commands: [
      system('web_shop_events', 'Kafka', 'Topic', 'The topic to which the web shop writes.'),
      lineage('web_shop_events', 'DOWNSTREAM', 'sales.raw.web_events'),
      system('trading_dashboard', 'Tableau', 'Dashboard', 'What the board looks at on Monday mornings.'),
      lineage('trading_dashboard', 'UPSTREAM', 'sales.curated.orders'),
      lineage('trading_dashboard', 'UPSTREAM', 'sales.curated.stores'),
      {
        type: 'grant',
        object: { kind: 'EXTERNAL METADATA', name: 'trading_dashboard' },
        privileges: ['BROWSE'],
        grantee: 'analysts',
      },
    ],
  },
];
