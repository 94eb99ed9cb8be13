import { email, user, type Chapter } from '../chapter';
import { ADMIN, DATA_OWNER } from '../personas';

/** Shortcuts that nobody undid. With Sam's leaving, they give the Findings page one of each type. */
export const LOOSE_ENDS: Chapter[] = [
  {
    by: email('amara.diallo'),
    reason: 'Lucas covers for me over the summer',
    sql: `
      GRANT MANAGE ON CATALOG ml TO ${user('lucas.moreau')};
      GRANT EXECUTE ON MODEL ml.models.demand_forecast TO ${user('nina.petrova')};`,
  },
  {
    by: email('chloe.martin'),
    reason: 'Sam is building the feed of site visits',
    sql: `
      GRANT USE CATALOG ON CATALOG marketing TO ${user('sam.whitlock')};
      GRANT ALL PRIVILEGES ON SCHEMA marketing.web TO ${user('sam.whitlock')};`,
  },
  {
    by: DATA_OWNER,
    reason: 'Northwind wants to see what is ordered together',
    sql: `
      CREATE SHARE basket_feed COMMENT 'Order lines, for planning bundles.';
      ALTER SHARE basket_feed ADD TABLE sales.curated.order_lines;
      GRANT SELECT ON SHARE basket_feed TO RECIPIENT northwind_textiles;`,
  },
  {
    by: ADMIN,
    reason: 'Sam looks after the basket feed, and Oliver is chasing a corrupt file',
    sql: `
      ALTER SHARE basket_feed OWNER TO ${user('sam.whitlock')};
      GRANT READ FILES ON EXTERNAL LOCATION ledger TO ${user('oliver.grant')};`,
  },
];
