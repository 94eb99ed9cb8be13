about: A container that holds anything but an empty default schema needs CASCADE, and what is built on stays.
steps:
  - run: CREATE CATALOG empty; DROP CATALOG empty; CREATE CATALOG shop; CREATE VOLUME shop.default.files
  - { run: DROP CATALOG shop, fails: NOT_EMPTY }
  - { run: DROP SCHEMA shop.default RESTRICT, fails: NOT_EMPTY }
  - run: DROP VOLUME shop.default.files; CREATE SCHEMA shop.sales
  - { run: DROP CATALOG shop, fails: NOT_EMPTY }
  - run: CREATE TABLE shop.sales.orders (id INT); CREATE SHARE feed; ALTER SHARE feed ADD TABLE shop.sales.orders
  - { run: DROP TABLE shop.sales.orders, fails: IN_USE }
  - { run: DROP CATALOG shop CASCADE, fails: IN_USE }
  - run: ALTER SHARE feed REMOVE TABLE shop.sales.orders; DROP CATALOG shop CASCADE; DROP CATALOG IF EXISTS shop
  - run: CREATE SERVICE CREDENTIAL vault; CREATE CONNECTION erp TYPE mysql WITH (SERVICE CREDENTIAL vault)
  - { run: DROP SERVICE CREDENTIAL vault, fails: IN_USE }
  - run: DROP CONNECTION erp; DROP SERVICE CREDENTIAL vault
