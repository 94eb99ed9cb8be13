about: Replacing a table is no way to make a query run with someone else's rights.
users: [maker@example.com, victim@example.com]
steps:
  - run: CREATE TABLE secret (id INT); GRANT USE SCHEMA, CREATE TABLE, SELECT ON SCHEMA main.default TO `account users`
  - as: maker@example.com
    run: |
      CREATE TABLE feed (id INT); GRANT MANAGE ON TABLE feed TO `maker@example.com`;
      ALTER TABLE feed OWNER TO `victim@example.com`;
  - { run: CREATE OR REPLACE STREAMING TABLE feed AS SELECT * FROM secret, as: maker@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE OR REPLACE STREAMING TABLE feed AS SELECT * FROM secret, as: victim@example.com }
  - { whoCan: REFRESH ON TABLE main.default.feed, are: [victim@example.com] }
