about: A view's sources are judged from the caller's workspace, and one workspace must reach them all.
steps:
  - run: |
      CREATE WORKSPACE east; CREATE WORKSPACE west; CREATE CATALOG hr; CREATE TABLE hr.default.staff (id INT);
      CREATE VIEW report AS SELECT * FROM hr.default.staff;
      ALTER CATALOG hr BIND WORKSPACE east; ALTER CATALOG hr SET ISOLATED;
  - { who: admin@example.com, in: east, can: SELECT ON VIEW main.default.report }
  - { who: admin@example.com, in: west, cannot: SELECT ON VIEW main.default.report, because: [DEFINER] }
  - { who: admin@example.com, can: SELECT ON VIEW main.default.report }
  - run: ALTER CATALOG main BIND WORKSPACE west; ALTER CATALOG main SET ISOLATED
  - { whoCan: SELECT ON VIEW main.default.report, are: [] }
