import { email, type Chapter } from '../chapter';
import { DATA_OWNER } from '../personas';

const METRICS = `
version: 1.1
source: sales.curated.orders
dimensions:
  - name: day
    expr: to_date(ordered_at)
  - name: channel
    expr: channel
measures:
  - name: revenue
    expr: sum(total)
  - name: average_basket
    expr: avg(total)
`;

export const SALES: Chapter[] = [
  {
    by: DATA_OWNER,
    reason: 'Lay out the sales catalog',
    sql: `
      USE CATALOG sales;
      CREATE SCHEMA raw COMMENT 'As it arrives, before any cleaning.';
      CREATE SCHEMA curated COMMENT 'Cleaned and joined. Holds personal data.';
      CREATE SCHEMA reporting COMMENT 'Totals that are safe to show across the company.';
      ALTER SCHEMA curated SET TAGS ('sensitivity' = 'confidential');
      ALTER SCHEMA reporting SET TAGS ('sensitivity' = 'internal');
      GRANT ALL PRIVILEGES ON CATALOG sales TO sales_data_owners;
      GRANT USE CATALOG ON CATALOG sales TO data_engineers;
      GRANT ALL PRIVILEGES ON SCHEMA raw TO data_engineers;
      GRANT USE SCHEMA, SELECT, MODIFY, EXECUTE ON SCHEMA curated TO data_engineers;
      GRANT USE SCHEMA, CREATE TABLE, REFRESH ON SCHEMA reporting TO data_engineers;`,
  },
  {
    by: email('diego.ramos'),
    reason: 'Land the till and web shop feeds',
    sql: `
      USE CATALOG sales; USE SCHEMA raw;
      CREATE EXTERNAL TABLE till_receipts (
        receipt_id STRING, store_code STRING, printed_at TIMESTAMP,
        lines ARRAY<STRUCT<sku: STRING, quantity: INT, price: DECIMAL(10, 2)>> COMMENT 'One entry for each scanned item'
      ) LOCATION 's3://fernhill-lake/landing/tills' COMMENT 'Receipts from the stores, uploaded each night.';
      CREATE EXTERNAL TABLE web_events (
        event_id STRING, event_type STRING COMMENT 'view, add_to_basket or checkout', payload STRING, sent_at TIMESTAMP
      ) LOCATION 's3://fernhill-lake/landing/web' COMMENT 'Events from the web shop.';
      CREATE STREAMING TABLE web_orders (order_id BIGINT, basket STRING, sent_at TIMESTAMP)
        COMMENT 'Checkouts, within a minute of happening.'
        AS SELECT payload:order_id, payload:basket, sent_at FROM STREAM(web_events) WHERE event_type = 'checkout';
      CREATE EXTERNAL VOLUME supplier_files LOCATION 's3://fernhill-lake/landing/suppliers'
        COMMENT 'Price lists and delivery notes, as suppliers send them.';
      ALTER TABLE till_receipts OWNER TO data_engineers;
      ALTER TABLE web_events OWNER TO data_engineers;
      ALTER TABLE web_orders OWNER TO data_engineers;
      ALTER VOLUME supplier_files OWNER TO data_engineers;`,
  },
  {
    by: DATA_OWNER,
    reason: 'Publish the curated tables, with personal data masked',
    sql: `
      USE CATALOG sales; USE SCHEMA curated;
      CREATE FUNCTION mask_email(email STRING) RETURNS STRING COMMENT 'Hides all but the domain from most readers.'
        RETURN if(is_account_group_member('sales_data_owners'), email, concat('***@', split_part(email, '@', 2)));
      CREATE FUNCTION own_region(region STRING) RETURNS BOOLEAN COMMENT 'Keeps store managers to their own region.'
        RETURN NOT is_account_group_member('store_managers') OR is_account_group_member(concat('region_', region));
      CREATE TABLE customers (
        customer_id BIGINT, full_name STRING, email STRING MASK sales.curated.mask_email, phone STRING,
        postcode STRING, loyalty_tier STRING COMMENT 'trail, ridge or summit', joined_on DATE
      ) COMMENT 'One row for each person with an account or a loyalty card.';
      CREATE TABLE orders (
        order_id BIGINT, customer_id BIGINT COMMENT 'Null for a sale without a loyalty card', store_id INT,
        channel STRING COMMENT 'store or web', ordered_at TIMESTAMP, total DECIMAL(12, 2) COMMENT 'In euros, with tax'
      ) COMMENT 'Every order since 2019, from both channels.';
      CREATE TABLE order_lines (
        order_id BIGINT, line INT, sku STRING, quantity INT, unit_price DECIMAL(10, 2), discount DECIMAL(10, 2)
      ) COMMENT 'What was in each order.';
      CREATE TABLE products (sku STRING, name STRING, category STRING, supplier STRING, list_price DECIMAL(10, 2))
        COMMENT 'Everything that is or was on sale.';
      CREATE TABLE stores (store_id INT, name STRING, city STRING, region STRING, opened_on DATE)
        COMMENT 'The shops, and the web shop as store 0.';
      CREATE TABLE refunds (order_id BIGINT, sku STRING, reason STRING, amount DECIMAL(10, 2), refunded_at TIMESTAMP)
        COMMENT 'Returned items, and why they came back.';
      CREATE VOLUME product_images COMMENT 'Photographs for the web shop.';
      CREATE PROCEDURE forget_customer(id BIGINT) LANGUAGE SQL SQL SECURITY DEFINER
        COMMENT 'Erases one customer who has asked for it.' AS BEGIN
  UPDATE sales.curated.orders SET customer_id = NULL WHERE customer_id = id;
  DELETE FROM sales.curated.customers WHERE customer_id = id;
END;
      ALTER TABLE customers SET TAGS ('sensitivity' = 'restricted', 'retention' = '6 years');
      ALTER TABLE customers ALTER COLUMN full_name SET TAGS ('pii' = 'name');
      ALTER TABLE customers ALTER COLUMN email SET TAGS ('pii' = 'email');
      ALTER TABLE customers ALTER COLUMN phone SET TAGS ('pii' = 'phone');
      ALTER TABLE customers ALTER COLUMN postcode SET TAGS ('pii' = 'address');
      SET TAG ON TABLE orders certified;
      SET TAG ON TABLE products certified;`,
  },
  {
    by: DATA_OWNER,
    reason: 'Reports for analysts and store managers',
    sql: `
      USE CATALOG sales; USE SCHEMA reporting;
      CREATE MATERIALIZED VIEW daily_revenue (day DATE, store_id INT, orders BIGINT, revenue DECIMAL(14, 2))
        COMMENT 'Revenue by store and day, refreshed at 05:00.'
        AS SELECT to_date(ordered_at), store_id, count(*), sum(total)
FROM sales.curated.orders
GROUP BY ALL;
      CREATE VIEW top_products (category, name, units COMMENT 'Sold in all, before refunds')
        COMMENT 'Best sellers by category.'
        AS SELECT p.category, p.name, sum(l.quantity)
FROM sales.curated.order_lines l
JOIN sales.curated.products p USING (sku)
GROUP BY ALL;
      CREATE VIEW order_metrics WITH METRICS LANGUAGE YAML COMMENT 'The agreed definitions of revenue and basket size.'
        AS $$${METRICS}$$;
      CREATE TABLE store_targets (store_id INT, region STRING, month DATE, target DECIMAL(14, 2))
        COMMENT 'Monthly targets. A store manager sees those of their own region.'
        WITH ROW FILTER sales.curated.own_region ON (region);
      SET TAG ON TABLE daily_revenue certified;
      SET TAG ON VIEW order_metrics certified;

      GRANT USE CATALOG ON CATALOG sales TO analysts;
      GRANT USE CATALOG ON CATALOG sales TO store_managers;
      GRANT USE CATALOG ON CATALOG sales TO dashboard_reader;
      GRANT USE CATALOG ON CATALOG sales TO ml_engineers;
      GRANT USE SCHEMA, SELECT ON SCHEMA reporting TO analysts;
      GRANT USE SCHEMA, SELECT ON SCHEMA reporting TO dashboard_reader;
      GRANT USE SCHEMA ON SCHEMA reporting TO store_managers;
      GRANT SELECT ON TABLE daily_revenue TO store_managers;
      GRANT SELECT ON TABLE store_targets TO store_managers;
      GRANT USE SCHEMA ON SCHEMA sales.curated TO sales_analysts;
      GRANT SELECT ON TABLE sales.curated.orders TO sales_analysts;
      GRANT SELECT ON TABLE sales.curated.products TO sales_analysts;
      GRANT SELECT ON TABLE sales.curated.stores TO sales_analysts;
      GRANT SELECT ON TABLE sales.curated.refunds TO sales_analysts;
      GRANT USE SCHEMA ON SCHEMA sales.curated TO ml_engineers;
      GRANT SELECT ON TABLE sales.curated.orders TO ml_engineers;`,
  },
  {
    by: email('sam.whitlock'),
    reason: 'A weekly report on returns for the buyers',
    sql: `
      CREATE VIEW sales.reporting.refund_reasons (week, reason, refunded) COMMENT 'Why items come back, by week.'
        AS SELECT date_trunc('week', refunded_at), reason, sum(amount)
FROM sales.curated.refunds
GROUP BY ALL;`,
  },
];
