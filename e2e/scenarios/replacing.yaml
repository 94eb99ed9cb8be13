about: A replaced table keeps its owner and grants, other kinds start anew, and nothing unseen or of another kind is replaced.
users: [deputy@example.com, maker@example.com]
groups: { readers: [] }
steps:
  - run: |
      CREATE TABLE orders (id INT); CREATE FUNCTION one() RETURNS INT RETURN 1;
      GRANT SELECT ON TABLE orders TO readers; GRANT EXECUTE ON FUNCTION one TO readers;
      GRANT USE SCHEMA, MANAGE ON SCHEMA main.default TO `deputy@example.com`;
      GRANT USE SCHEMA, CREATE TABLE ON SCHEMA main.default TO `maker@example.com`;
  - { run: CREATE OR REPLACE TABLE orders (id INT), as: maker@example.com, fails: ALREADY_EXISTS }
  - { run: CREATE OR REPLACE TABLE orders (id INT), as: deputy@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE TABLE, CREATE FUNCTION ON SCHEMA main.default TO `deputy@example.com`
  - { run: CREATE OR REPLACE VIEW orders AS SELECT 1, as: deputy@example.com, fails: ALREADY_EXISTS }
  - { run: CREATE OR REPLACE TABLE orders (id BIGINT); CREATE OR REPLACE FUNCTION one() RETURNS INT RETURN 2, as: deputy@example.com }
  - { run: SHOW GRANTS readers ON TABLE orders, rows: [[readers, SELECT]] }
  - { whoCan: SELECT ON TABLE main.default.orders, are: [admin@example.com] }
  - { run: SHOW GRANTS readers ON FUNCTION one, rows: [] }
  - { whoCan: EXECUTE ON FUNCTION main.default.one, are: [deputy@example.com] }
