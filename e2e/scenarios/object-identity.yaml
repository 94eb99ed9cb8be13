about: A renamed object keeps its grants, and one that is dropped and made again starts with none.
groups: { readers: [] }
steps:
  - run: |
      CREATE CATALOG shop; CREATE SCHEMA shop.sales; CREATE TABLE shop.sales.orders (id INT);
      GRANT USE CATALOG ON CATALOG shop TO readers; GRANT USE SCHEMA ON SCHEMA shop.sales TO readers;
      GRANT SELECT ON TABLE shop.sales.orders TO readers;
      ALTER CATALOG shop RENAME TO store; ALTER SCHEMA store.sales RENAME TO store.revenue;
  - { who: readers, reaches: SELECT, are: [store.revenue.orders] }
  - { run: DESCRIBE CATALOG shop, fails: NOT_FOUND }
  - { run: ALTER SCHEMA store.revenue RENAME TO main.revenue, fails: INVALID }
  - { run: ALTER CATALOG store RENAME TO main, fails: ALREADY_EXISTS }
  - run: DROP TABLE store.revenue.orders; CREATE TABLE store.revenue.orders (id INT)
  - { who: readers, reaches: SELECT, are: [] }
  - { run: SHOW GRANTS ON TABLE store.revenue.orders, rows: [] }
  - run: DROP CATALOG store CASCADE; CREATE CATALOG store
  - { run: SHOW GRANTS ON CATALOG store, rows: [] }
