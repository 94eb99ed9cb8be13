about: A path needs a location over it or a named credential, which never stands in for a location that is there.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: |
      CREATE STORAGE CREDENTIAL lake; CREATE EXTERNAL LOCATION raw URL 's3://lake/raw/' WITH (CREDENTIAL lake);
      GRANT ALL PRIVILEGES ON CATALOG main TO team; GRANT BROWSE ON EXTERNAL LOCATION raw TO team;
      GRANT WRITE FILES ON STORAGE CREDENTIAL lake TO team;
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw2/t'", fails: INVALID }
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw/../t'", fails: INVALID }
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw/./t'", fails: INVALID }
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw//t'", fails: INVALID }
  - { run: "CREATE EXTERNAL LOCATION whole URL 's3://lake' WITH (CREDENTIAL lake)", fails: INVALID }
  - { who: ann@example.com, cannot: WRITE FILES ON STORAGE CREDENTIAL lake, missing: [READ FILES ON STORAGE CREDENTIAL lake] }
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw2/t' WITH (CREDENTIAL lake)", as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE EXTERNAL TABLE, READ FILES ON STORAGE CREDENTIAL lake TO team
  - { who: ann@example.com, reaches: WRITE FILES, are: [lake] }
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw/t' WITH (CREDENTIAL lake)", as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw2/t/' WITH (CREDENTIAL lake)", as: ann@example.com }
  - run: REVOKE BROWSE ON EXTERNAL LOCATION raw FROM team
  - { run: "CREATE VOLUME v LOCATION 's3://lake/raw/v'", as: ann@example.com, fails: INVALID }
  - { run: "CREATE TABLE u (id INT) LOCATION 's3://lake/raw/u' WITH (CREDENTIAL lake)", as: ann@example.com, fails: PERMISSION_DENIED }
  - run: DROP EXTERNAL LOCATION raw
  - { run: DROP STORAGE CREDENTIAL lake, fails: IN_USE }
