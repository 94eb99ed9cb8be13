about: Every statement answers a hidden object as it does an absent one, and only a taken name shows.
users: [guest@example.com]
groups: { team: [guest@example.com] }
steps:
  - run: |
      CREATE CATALOG hr; CREATE TABLE secret (id INT); CREATE STORAGE CREDENTIAL lake; CREATE CONNECTION erp TYPE mysql;
      GRANT USE SCHEMA, CREATE TABLE ON SCHEMA main.default TO team;
      GRANT CREATE CATALOG, CREATE EXTERNAL LOCATION, CREATE SHARE ON METASTORE TO team;
  - { run: DROP TABLE secret, as: guest@example.com, fails: NOT_FOUND }
  - { run: DROP TABLE IF EXISTS secret; DROP CATALOG IF EXISTS hr CASCADE; DROP TABLE IF EXISTS hr.default.absent, as: guest@example.com }
  - { who: admin@example.com, sees: TABLE main.default.secret }
  - { run: ALTER TABLE secret RENAME TO mine, as: guest@example.com, fails: NOT_FOUND }
  - { run: ALTER TABLE secret OWNER TO team, as: guest@example.com, fails: NOT_FOUND }
  - { run: "COMMENT ON TABLE secret IS 'x'", as: guest@example.com, fails: NOT_FOUND }
  - { run: SET TAG ON TABLE secret tier, as: guest@example.com, fails: NOT_FOUND }
  - { run: SHOW GRANTS ON TABLE secret, as: guest@example.com, fails: NOT_FOUND }
  - { run: SHOW SCHEMAS IN hr, as: guest@example.com, fails: NOT_FOUND }
  - { run: CREATE SCHEMA hr.mine, as: guest@example.com, fails: NOT_FOUND }
  - { run: CREATE SHARE mine; ALTER SHARE mine ADD TABLE secret, as: guest@example.com, fails: NOT_FOUND }
  - { run: CREATE FOREIGN CATALOG erp USING CONNECTION erp, as: guest@example.com, fails: NOT_FOUND }
  - { run: "CREATE EXTERNAL LOCATION raw URL 's3://lake/raw' WITH (CREDENTIAL lake)", as: guest@example.com, fails: NOT_FOUND }
  - { run: CREATE TABLE secret (id INT), as: guest@example.com, fails: ALREADY_EXISTS }
  - { run: CREATE TABLE IF NOT EXISTS secret (id INT), as: guest@example.com }
  - { who: guest@example.com, cannotSee: TABLE main.default.secret }
