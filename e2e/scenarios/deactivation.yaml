about: A deactivated principal can do and see nothing, while its views and shares keep working for others.
users: [maker@example.com, reader@example.com]
steps:
  - run: |
      GRANT USE SCHEMA, CREATE TABLE ON SCHEMA main.default TO `account users`;
      GRANT CREATE SHARE, USE RECIPIENT ON METASTORE TO `maker@example.com`; CREATE RECIPIENT partner;
  - as: maker@example.com
    run: |
      CREATE TABLE orders (id INT); CREATE VIEW recent AS SELECT * FROM orders;
      GRANT SELECT ON VIEW recent TO `reader@example.com`;
      CREATE SHARE feed; ALTER SHARE feed ADD TABLE orders; GRANT SELECT ON SHARE feed TO RECIPIENT partner;
  - run: ALTER USER `maker@example.com` DEACTIVATE
  - { who: maker@example.com, cannot: SELECT ON TABLE main.default.orders, because: [INACTIVE] }
  - { who: maker@example.com, cannot: CREATE SCHEMA ON CATALOG main, because: [INACTIVE, MISSING] }
  - { who: maker@example.com, cannot: MANAGE ON TABLE main.default.orders, because: [INACTIVE] }
  - { who: maker@example.com, cannotSee: CATALOG main }
  - { who: maker@example.com, cannotSee: METASTORE }
  - { who: maker@example.com, reaches: SELECT, are: [] }
  - { whoCan: SELECT ON VIEW main.default.recent, are: [reader@example.com] }
  - { recipient: partner, reads: TABLE main.default.orders }
