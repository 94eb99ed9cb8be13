about: What runs with its owner's rights goes only to the giver's own identities, unless the metastore admin gives it.
users: [maker@example.com]
groups: { team: [maker@example.com], others: [] }
steps:
  - run: GRANT ALL PRIVILEGES ON CATALOG main TO team
  - as: maker@example.com
    run: |
      CREATE TABLE orders (id INT); CREATE VOLUME files; CREATE MODEL churn; CREATE FUNCTION one() RETURNS INT RETURN 1;
      CREATE STREAMING TABLE live AS SELECT * FROM orders; CREATE MATERIALIZED VIEW totals AS SELECT * FROM orders;
      CREATE PROCEDURE job() SQL SECURITY DEFINER AS BEGIN SELECT 1; END;
  - { run: ALTER TABLE live OWNER TO others, as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER MATERIALIZED VIEW totals OWNER TO others, as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER FUNCTION one OWNER TO others, as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER PROCEDURE job OWNER TO others, as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER MODEL churn OWNER TO others, as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER TABLE orders OWNER TO nobody, as: maker@example.com, fails: PRINCIPAL_NOT_FOUND }
  - { run: ALTER TABLE live OWNER TO team; ALTER TABLE orders OWNER TO others; ALTER VOLUME files OWNER TO others, as: maker@example.com }
  - run: ALTER MODEL churn OWNER TO others
  - { who: maker@example.com, cannot: MANAGE ON MODEL main.default.churn }
  - { who: maker@example.com, can: MANAGE ON TABLE main.default.live }
