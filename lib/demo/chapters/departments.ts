import { email, type Chapter } from '../chapter';

export const DEPARTMENTS: Chapter[] = [
  {
    by: email('chloe.martin'),
    reason: 'Move campaign data out of spreadsheets',
    sql: `
      USE CATALOG marketing;
      GRANT ALL PRIVILEGES ON CATALOG marketing TO marketing_analysts;
      CREATE SCHEMA campaigns COMMENT 'What was sent, to whom, and at what cost.';
      CREATE SCHEMA web COMMENT 'Visits to the site.';
      CREATE TABLE campaigns.calendar (campaign_id INT, name STRING, starts_on DATE, ends_on DATE, budget DECIMAL(12, 2))
        COMMENT 'Every campaign, past and planned.';
      CREATE TABLE campaigns.email_sends (campaign_id INT, customer_id BIGINT, sent_at TIMESTAMP, opened BOOLEAN)
        COMMENT 'One row for each newsletter sent.';
      CREATE TABLE campaigns.ad_spend (campaign_id INT, network STRING, day DATE, clicks INT, cost DECIMAL(10, 2))
        COMMENT 'Paid advertising by network and day.';
      CREATE VIEW campaigns.cost_per_click (campaign, cost_per_click) COMMENT 'What a click cost in each campaign.'
        AS SELECT c.name, sum(s.cost) / sum(s.clicks)
FROM marketing.campaigns.ad_spend s
JOIN marketing.campaigns.calendar c USING (campaign_id)
GROUP BY ALL;
      CREATE VOLUME campaigns.creatives COMMENT 'Banners and newsletter templates.';
      CREATE TABLE web.visits (visit_id STRING, referrer STRING, landing_page STRING, pages INT, started_at TIMESTAMP)
        COMMENT 'Visits by people who accepted cookies.';
      ALTER TABLE campaigns.ad_spend SET TAGS ('cost centre' = '4100');`,
  },
  {
    by: email('elena.varga'),
    reason: 'Open the books to the finance team',
    sql: `
      USE CATALOG finance;
      GRANT ALL PRIVILEGES ON CATALOG finance TO controllers;
      CREATE SCHEMA ledger COMMENT 'Copied from the accounting system at each close.';
      CREATE SCHEMA planning COMMENT 'Budgets and forecasts.';
      CREATE TABLE ledger.journal (
        entry_id BIGINT, account STRING, cost_centre STRING, amount DECIMAL(16, 2) COMMENT 'Debits are positive',
        posted_on DATE
      ) COMMENT 'The general ledger.';
      CREATE TABLE ledger.supplier_invoices (
        invoice_id STRING, supplier STRING, iban STRING, amount DECIMAL(14, 2), due_on DATE, paid_on DATE
      ) COMMENT 'What is owed to suppliers, and what was paid.';
      CREATE TABLE planning.budget (cost_centre STRING, month DATE, amount DECIMAL(14, 2))
        COMMENT 'The budget that the board approved.';
      CREATE FUNCTION planning.fiscal_quarter(day DATE) RETURNS INT COMMENT 'The financial year starts on 1 February.'
        RETURN quarter(add_months(day, -1));
      ALTER CATALOG finance SET TAGS ('sensitivity' = 'confidential');
      ALTER TABLE ledger.supplier_invoices ALTER COLUMN iban SET TAGS ('pii' = 'bank account');
      GRANT USE CATALOG, USE SCHEMA, SELECT, EXECUTE ON CATALOG finance TO finance_team;
      GRANT MODIFY ON SCHEMA planning TO finance_analysts;`,
  },
  {
    by: email('rosa.delgado'),
    reason: 'Staff records, for the people team alone',
    sql: `
      USE CATALOG people;
      GRANT ALL PRIVILEGES ON CATALOG people TO people_team;
      CREATE SCHEMA staff COMMENT 'Copied from the HR system each night.';
      CREATE TABLE staff.employees (employee_id INT, full_name STRING, team STRING, home_address STRING, hired_on DATE)
        COMMENT 'Everyone on the payroll.';
      CREATE TABLE staff.salaries (employee_id INT, valid_from DATE, annual_gross DECIMAL(10, 2))
        COMMENT 'Pay, and each change to it.';
      ALTER CATALOG people SET TAGS ('sensitivity' = 'restricted');
      ALTER TABLE staff.employees ALTER COLUMN full_name SET TAGS ('pii' = 'name');
      ALTER TABLE staff.employees ALTER COLUMN home_address SET TAGS ('pii' = 'address');`,
  },
  {
    by: email('amara.diallo'),
    reason: 'Register the churn and demand models',
    sql: `
      USE CATALOG ml;
      GRANT ALL PRIVILEGES ON CATALOG ml TO ml_engineers;
      CREATE SCHEMA features COMMENT 'Inputs that several models share.';
      CREATE SCHEMA models COMMENT 'What is served, and what is on trial.';
      CREATE MATERIALIZED VIEW features.customer_activity (customer_id BIGINT, orders BIGINT, last_order_at TIMESTAMP)
        COMMENT 'How often and how lately each customer bought.'
        AS SELECT customer_id, count(*), max(ordered_at)
FROM sales.curated.orders
GROUP BY ALL;
      CREATE MODEL models.churn COMMENT 'The chance that a customer buys nothing in the next year.';
      ALTER MODEL models.churn ADD VERSION COMMENT 'Logistic regression, as a baseline.';
      ALTER MODEL models.churn ADD VERSION COMMENT 'Gradient boosting on customer activity.';
      ALTER MODEL models.churn ADD VERSION COMMENT 'Retrained with the winter season.';
      CREATE MODEL models.demand_forecast COMMENT 'Units by store and product, four weeks ahead.';
      ALTER MODEL models.demand_forecast ADD VERSION COMMENT 'First version, without weather.';
      GRANT USE CATALOG, USE SCHEMA ON CATALOG ml TO model_serving;
      GRANT EXECUTE ON MODEL models.churn TO model_serving;
      GRANT SELECT ON SCHEMA features TO model_serving;`,
    commands: [
      {
        type: 'setTags',
        object: { kind: 'MODEL', name: 'ml.models.churn' },
        version: 3,
        tags: [{ key: 'stage', value: 'serving' }],
      },
    ],
  },
  {
    by: email('sofia.rossi'),
    reason: 'Somewhere to work on the spring range',
    workspace: 'sandbox',
    sql: `
      CREATE TABLE sandbox.default.spring_range (sku STRING, expected_units INT, note STRING)
        COMMENT 'Rough numbers. Do not report from this.';`,
  },
];
