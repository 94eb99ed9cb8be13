about: Sources are the tables and functions that a body really names, not its aliases, strings or comments.
users: [maker@example.com]
steps:
  - run: |
      CREATE TABLE a (d DATE); CREATE TABLE b (d DATE); CREATE TABLE c (d DATE);
      CREATE FUNCTION twice(x INT) RETURNS INT RETURN x * 2; CREATE FUNCTION unseen() RETURNS INT RETURN 1;
      GRANT USE SCHEMA, CREATE TABLE, SELECT ON SCHEMA main.default TO `maker@example.com`;
      GRANT EXECUTE ON FUNCTION twice TO `maker@example.com`;
  - as: maker@example.com
    run: |
      CREATE VIEW listed AS SELECT * FROM a x, b y;
      CREATE VIEW joined AS SELECT * FROM a JOIN (SELECT * FROM b) q ON true;
      CREATE VIEW decoys AS WITH b AS (SELECT * FROM c) SELECT extract(YEAR FROM d), 'from nowhere' /* from b2 */ FROM b;
      CREATE VIEW calls AS SELECT twice(1), unseen(), upper('x');
  - { run: CREATE VIEW named AS SELECT main.default.unseen(), as: maker@example.com, fails: NOT_FOUND }
  - { run: CREATE VIEW named AS SELECT main.default.absent(), as: maker@example.com, fails: NOT_FOUND }
  - run: DROP TABLE a; CREATE TABLE a (d DATE); DROP TABLE b; DROP FUNCTION unseen
  - { who: maker@example.com, reaches: SELECT, are: [main.default.a, main.default.c, main.default.decoys, main.default.calls] }
  - run: REVOKE EXECUTE ON FUNCTION twice FROM `maker@example.com`
  - { who: maker@example.com, cannot: SELECT ON VIEW main.default.calls, because: [DEFINER] }
