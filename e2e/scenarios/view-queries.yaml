about: Only a view's owner changes its query, and seeing a source is not enough to build on it.
users: [maker@example.com]
steps:
  - run: |
      CREATE TABLE open_data (id INT); CREATE TABLE secret (id INT); GRANT BROWSE ON CATALOG main TO `account users`;
      GRANT USE SCHEMA, CREATE TABLE, CREATE FUNCTION ON SCHEMA main.default TO `maker@example.com`;
      GRANT SELECT ON TABLE open_data TO `maker@example.com`;
  - { run: CREATE VIEW report AS SELECT * FROM secret, as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE FUNCTION peek() RETURNS INT RETURN (SELECT max(id) FROM secret), as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE VIEW report AS SELECT 1, as: maker@example.com }
  - { run: ALTER VIEW report AS SELECT * FROM secret, as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER VIEW report AS SELECT * FROM secret, fails: PERMISSION_DENIED }
  - { run: ALTER VIEW report AS SELECT * FROM open_data, as: maker@example.com }
  - run: REVOKE SELECT ON TABLE open_data FROM `maker@example.com`
  - { who: maker@example.com, cannot: SELECT ON VIEW main.default.report, because: [DEFINER] }
  - { run: ALTER VIEW report AS SELECT 2, as: maker@example.com }
  - { who: maker@example.com, can: SELECT ON VIEW main.default.report }
