about: A privilege is refused on every kind that the table does not list it for, in a revoke as in a grant.
groups: { staff: [] }
steps:
  - run: |
      CREATE TABLE orders (id INT); CREATE VOLUME files; CREATE MATERIALIZED VIEW totals AS SELECT * FROM orders;
      CREATE SHARE feed; CREATE RECIPIENT partner; CREATE PROVIDER vendor; CREATE CONNECTION erp TYPE mysql;
  - { run: GRANT READ FILES ON VOLUME files TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT CREATE FOREIGN CATALOG ON CATALOG main TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT CREATE FOREIGN CATALOG ON METASTORE TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT MANAGE ON METASTORE TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT USE CATALOG ON SCHEMA main.default TO staff, fails: NOT_APPLICABLE }
  - { run: REVOKE MODIFY ON MATERIALIZED VIEW totals FROM staff, fails: NOT_APPLICABLE }
  - { run: GRANT BROWSE ON CONNECTION erp TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT MANAGE ON SHARE feed TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT READ METADATA ON RECIPIENT partner TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT ALL PRIVILEGES ON PROVIDER vendor TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT CREATE VIEW ON SCHEMA main.default TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT SELECT ON TABLE orders TO staff WITH GRANT OPTION, fails: NOT_APPLICABLE }
  - { run: "GRANT SELECT, EXECUTE ON TABLE orders TO staff", fails: NOT_APPLICABLE }
  - { run: SHOW GRANTS ON TABLE orders, rows: [] }
