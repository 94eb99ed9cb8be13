about: A dropped source fails its readers until an object of its family has that name again, by whatever route.
steps:
  - run: |
      CREATE CATALOG shop; CREATE SCHEMA shop.sales; CREATE TABLE shop.sales.orders (id INT);
      CREATE VIEW recent AS SELECT * FROM shop.sales.orders; ALTER SCHEMA shop.sales RENAME TO shop.revenue;
  - { who: admin@example.com, can: SELECT ON VIEW main.default.recent }
  - run: DROP TABLE shop.revenue.orders; CREATE VOLUME shop.revenue.orders; CREATE TABLE shop.revenue.spare (id INT)
  - { who: admin@example.com, cannot: SELECT ON VIEW main.default.recent, because: [DEFINER] }
  - run: ALTER TABLE shop.revenue.spare RENAME TO shop.revenue.orders
  - { who: admin@example.com, can: SELECT ON VIEW main.default.recent }
  - run: DROP CATALOG shop CASCADE; CREATE CATALOG draft; CREATE SCHEMA draft.revenue; CREATE TABLE draft.revenue.orders (id INT)
  - { who: admin@example.com, cannot: SELECT ON VIEW main.default.recent, because: [DEFINER] }
  - run: ALTER CATALOG draft RENAME TO shop
  - { who: admin@example.com, can: SELECT ON VIEW main.default.recent }
  - { run: CREATE OR REPLACE VIEW recent AS SELECT * FROM recent, fails: INVALID }
