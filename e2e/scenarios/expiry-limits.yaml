about: An end must lie ahead, and once it has come the grant shows nothing and opens nothing.
users: [temp@example.com]
steps:
  - run: CREATE CATALOG shop; CREATE TABLE shop.default.orders (id INT)
  - { run: "GRANT BROWSE ON CATALOG shop TO `temp@example.com` UNTIL '2029-12-31T00:00:00Z'", fails: INVALID }
  - { run: "GRANT SELECT, MANAGE ON CATALOG shop TO `temp@example.com` UNTIL '2031-01-01T00:00:00Z'", fails: INVALID }
  - run: GRANT ALL PRIVILEGES ON CATALOG shop TO `temp@example.com` UNTIL '2030-06-01T02:00:00+02:00'
  - as: temp@example.com
    run: CREATE VIEW main.default.copy AS SELECT * FROM shop.default.orders
    fails: NOT_FOUND
  - run: GRANT USE SCHEMA, CREATE TABLE ON SCHEMA main.default TO `temp@example.com`
  - { run: CREATE VIEW main.default.copy AS SELECT * FROM shop.default.orders, as: temp@example.com }
  - { who: temp@example.com, reaches: SELECT, are: [shop.default.orders, main.default.copy] }
  - clock: 2030-06-01T00:00:00Z
  - { who: temp@example.com, cannot: SELECT ON VIEW main.default.copy, because: [DEFINER] }
  - { who: temp@example.com, cannotSee: CATALOG shop }
  - { run: SHOW GRANTS ON CATALOG shop, rows: [] }
