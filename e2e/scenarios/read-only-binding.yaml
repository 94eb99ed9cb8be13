about: A read-only workspace reads, and changes grants, owners and bindings, but changes nothing else.
groups: { team: [] }
steps:
  - run: |
      CREATE WORKSPACE bi; CREATE TABLE orders (id INT); CREATE VOLUME files; CREATE VIEW recent AS SELECT 1;
      CREATE MATERIALIZED VIEW totals AS SELECT 1; CREATE MODEL churn;
      ALTER CATALOG main BIND WORKSPACE bi READ ONLY; ALTER CATALOG main SET ISOLATED;
  - { who: admin@example.com, in: bi, can: READ VOLUME ON VOLUME main.default.files }
  - { who: admin@example.com, in: bi, can: MANAGE ON TABLE main.default.orders }
  - { who: admin@example.com, in: bi, cannot: WRITE VOLUME ON VOLUME main.default.files, because: [BINDING] }
  - { who: admin@example.com, in: bi, cannot: REFRESH ON MATERIALIZED VIEW main.default.totals, because: [BINDING] }
  - { run: SET TAG ON TABLE orders tier, in: bi, fails: PERMISSION_DENIED }
  - { run: ALTER MODEL churn ADD VERSION, in: bi, fails: PERMISSION_DENIED }
  - { run: ALTER TABLE orders RENAME TO sales, in: bi, fails: PERMISSION_DENIED }
  - { run: ALTER TABLE orders ADD COLUMN total INT, in: bi, fails: PERMISSION_DENIED }
  - { run: ALTER CATALOG main RENAME TO other, in: bi, fails: PERMISSION_DENIED }
  - { run: DROP CATALOG main CASCADE, in: bi, fails: PERMISSION_DENIED }
  - { run: CREATE OR REPLACE TABLE orders (id INT), in: bi, fails: PERMISSION_DENIED }
  - { run: ALTER VIEW recent AS SELECT 2, in: bi, fails: PERMISSION_DENIED }
  - { run: "COMMENT ON CATALOG main IS 'x'", in: bi, fails: PERMISSION_DENIED }
  - { run: GRANT MODIFY ON TABLE orders TO team; ALTER VOLUME files OWNER TO team, in: bi }
  - { run: ALTER CATALOG main BIND WORKSPACE bi; DROP TABLE orders, in: bi }
