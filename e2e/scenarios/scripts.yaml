about: A script is one change set, each statement judged by what the earlier ones left, with short names from main.default.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: |
      create catalog shop; use catalog shop; create schema sales; use sales; /* a ; comment */
      create table `odd``name` (id int) using delta partitioned by (id) tblproperties ('a' = 'b')
      -- COMMAND ----------
      INSERT INTO `odd``name` VALUES (1); OPTIMIZE absent; CREATE TEMPORARY VIEW scratch AS SELECT * FROM absent;
      show tables
    rows: [["odd`name"]]
  - { run: CREATE TABLE orders (id INT); CREATE TABLE other (id INT); SHOW TABLES IN main.default LIKE 'ord*', rows: [[orders]] }
  - run: CREATE WIDGET TEXT target DEFAULT 'shop'; GRANT BROWSE ON CATALOG ${target} TO team; GRANT MANAGE ON CATALOG IDENTIFIER(:target) TO team
  - as: ann@example.com
    run: GRANT USE CATALOG ON CATALOG shop TO team; REVOKE MANAGE ON CATALOG shop FROM team; GRANT SELECT ON CATALOG shop TO team
    fails: PERMISSION_DENIED
  - { run: SHOW GRANTS ON CATALOG shop, rows: [[team, BROWSE], [team, MANAGE]] }
