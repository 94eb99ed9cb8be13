about: Each kind in a schema is made with its own privilege, and a new catalog's default schema belongs to its maker.
users: [ann@example.com]
groups: { makers: [ann@example.com] }
steps:
  - run: GRANT USE SCHEMA ON SCHEMA main.default TO makers
  - { run: CREATE VIEW recent AS SELECT 1, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE TABLE ON SCHEMA main.default TO makers
  - { run: CREATE TABLE orders (id INT); CREATE VIEW recent AS SELECT 1; CREATE STREAMING TABLE live AS SELECT * FROM orders, as: ann@example.com }
  - { run: CREATE MATERIALIZED VIEW totals AS SELECT 1, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE MATERIALIZED VIEW ON SCHEMA main.default TO makers
  - { run: CREATE MATERIALIZED VIEW totals AS SELECT 1, as: ann@example.com }
  - { run: CREATE VOLUME files, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE VOLUME ON SCHEMA main.default TO makers
  - { run: CREATE VOLUME files, as: ann@example.com }
  - { run: CREATE FUNCTION one() RETURNS INT RETURN 1, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE FUNCTION ON SCHEMA main.default TO makers
  - { run: CREATE FUNCTION one() RETURNS INT RETURN 1; CREATE PROCEDURE job() SQL SECURITY DEFINER AS BEGIN SELECT 1; END, as: ann@example.com }
  - { run: CREATE SCHEMA main.mine, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE SCHEMA ON CATALOG main TO makers; GRANT CREATE CATALOG ON METASTORE TO makers
  - { run: CREATE SCHEMA main.mine; CREATE CATALOG lab, as: ann@example.com }
  - { whoCan: CREATE TABLE ON SCHEMA lab.default, are: [ann@example.com] }
  - { run: SHOW GRANTS ON CATALOG lab, rows: [] }
