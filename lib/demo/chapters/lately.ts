import { daysAfter, email, user, type Chapter } from '../chapter';
import { ADMIN, DATA_OWNER } from '../personas';

/** The changes that leave something to find: grants that end, one that does nothing, and a view that is broken. */
export function lately(now: number): Chapter[] {
  const [soon, later] = [daysAfter(now, 5), daysAfter(now, 30)];
  return [
    {
      by: DATA_OWNER,
      reason: 'Maya is reviewing prices until the end of her contract',
      sql: `
        GRANT USE CATALOG ON CATALOG sales TO ${user('maya.stone')} UNTIL '${later}';
        GRANT USE SCHEMA ON SCHEMA sales.curated TO ${user('maya.stone')} UNTIL '${later}';
        GRANT SELECT ON TABLE sales.curated.orders TO ${user('maya.stone')} UNTIL '${later}';
        GRANT SELECT ON TABLE sales.curated.order_lines TO ${user('maya.stone')} UNTIL '${later}';`,
    },
    {
      by: email('ben.carver'),
      reason: 'Felix needs the orders for the migration',
      sql: `GRANT SELECT ON TABLE sales.curated.orders TO ${user('felix.baum')}`,
    },
    {
      by: email('elena.varga'),
      reason: 'Sample testing for the year-end audit',
      sql: `
        GRANT USE CATALOG ON CATALOG finance TO ${user('david.cohen')} UNTIL '${soon}';
        GRANT USE SCHEMA, SELECT ON SCHEMA finance.ledger TO ${user('david.cohen')} UNTIL '${soon}';`,
    },
    {
      by: DATA_OWNER,
      reason: 'Refund reasons are free text, and some name the customer',
      sql: 'REVOKE SELECT ON TABLE sales.curated.refunds FROM sales_analysts',
    },
    {
      by: ADMIN,
      reason: 'Sam left the company on Friday',
      sql: `
        ALTER USER ${user('sam.whitlock')} DEACTIVATE;
        ALTER GROUP data_engineers DROP USER ${user('sam.whitlock')};`,
    },
  ];
}
