about: Names are stored in lower case, follow one set of rules, and share a namespace only with their own family of kinds.
steps:
  - run: CREATE CATALOG Shop; CREATE SCHEMA SHOP.Sales; CREATE TABLE shop.sales.Orders (OrderId INT)
  - { run: SHOW TABLES IN shop.sales, rows: [[orders]] }
  - { run: "SELECT column_name FROM system.information_schema.columns WHERE table_name = 'orders'", rows: [[OrderId]] }
  - { run: SHOW CATALOGS, rows: [[main], [shop]] }
  - { run: CREATE CATALOG SHOP, fails: ALREADY_EXISTS }
  - { run: "CREATE CATALOG `a b`", fails: INVALID }
  - { run: "CREATE CATALOG `a/b`", fails: INVALID }
  - { run: "CREATE CATALOG `a.b`", fails: INVALID }
  - { run: "CREATE CATALOG `a\tb`", fails: INVALID }
  - { run: "CREATE TABLE shop.sales.`a.b` (id INT)", fails: INVALID }
  - { run: "ALTER CATALOG shop RENAME TO `a b`", fails: INVALID }
  - { run: CREATE VIEW shop.sales.orders AS SELECT 1, fails: ALREADY_EXISTS }
  - { run: CREATE MATERIALIZED VIEW shop.sales.orders AS SELECT 1, fails: ALREADY_EXISTS }
  - run: CREATE VOLUME shop.sales.orders; CREATE MODEL shop.sales.orders
  - { run: CREATE PROCEDURE shop.sales.orders() SQL SECURITY INVOKER AS BEGIN SELECT 1; END, fails: ALREADY_EXISTS }
  - run: CREATE SHARE shop; CREATE RECIPIENT shop; CREATE PROVIDER shop; CREATE STORAGE CREDENTIAL shop
  - { run: CREATE SERVICE CREDENTIAL shop, fails: ALREADY_EXISTS }
