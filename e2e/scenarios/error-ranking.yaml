about: Where a statement is wrong in several ways, the error that ranks first is the one reported.
users: [guest@example.com]
groups: { team: [guest@example.com] }
steps:
  - run: |
      CREATE TABLE orders (id INT); CREATE SHARE feed; ALTER SHARE feed ADD TABLE orders; GRANT BROWSE ON CATALOG main TO team;
      CREATE STORAGE CREDENTIAL lake; CREATE EXTERNAL LOCATION raw URL 's3://lake/raw' WITH (CREDENTIAL lake);
  - { run: GRANT EXECUTE ON TABLE absent TO nobody; GRANT ON, as: guest@example.com, fails: SYNTAX }
  - { run: GRANT EXECUTE ON TABLE absent TO nobody, as: guest@example.com, fails: NOT_FOUND }
  - { run: CREATE VIEW orders AS SELECT * FROM absent, as: guest@example.com, fails: NOT_FOUND }
  - { run: GRANT EXECUTE ON TABLE orders TO nobody, as: guest@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE TABLE orders (id INT), as: guest@example.com, fails: PERMISSION_DENIED }
  - { run: "CREATE CATALOG `a b`", as: guest@example.com, fails: PERMISSION_DENIED }
  - { run: DROP SCHEMA main.default, as: guest@example.com, fails: PERMISSION_DENIED }
  - { run: GRANT EXECUTE ON TABLE orders TO nobody, fails: PRINCIPAL_NOT_FOUND }
  - { run: "GRANT EXECUTE ON TABLE orders TO team UNTIL '2020-01-01T00:00:00Z'", fails: NOT_APPLICABLE }
  - { run: "CREATE EXTERNAL LOCATION raw URL 's3://lake/raw/..' WITH (CREDENTIAL lake)", fails: ALREADY_EXISTS }
  - { run: DROP SCHEMA main.default, fails: NOT_EMPTY }
  - { run: "DROP USER `admin@example.com`", fails: IN_USE }
