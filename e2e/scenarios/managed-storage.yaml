about: A managed location and an external volume each need their privilege on the location over the path, and hold it in use.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: |
      CREATE STORAGE CREDENTIAL lake; CREATE EXTERNAL LOCATION raw URL 's3://lake/raw' WITH (CREDENTIAL lake);
      GRANT CREATE CATALOG ON METASTORE TO team; GRANT BROWSE ON EXTERNAL LOCATION raw TO team;
  - { run: "CREATE CATALOG lab MANAGED LOCATION 's3://lake/raw/lab'", as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE MANAGED STORAGE ON EXTERNAL LOCATION raw TO team
  - { run: "CREATE CATALOG lab MANAGED LOCATION 's3://lake/raw/lab'; CREATE SCHEMA lab.runs MANAGED LOCATION 's3://lake/raw/runs'", as: ann@example.com }
  - { run: "CREATE EXTERNAL VOLUME lab.runs.inbox LOCATION 's3://lake/raw/inbox'", as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE EXTERNAL VOLUME ON EXTERNAL LOCATION raw TO team
  - { run: "CREATE EXTERNAL VOLUME lab.runs.inbox LOCATION 's3://lake/raw/lab/inbox'", as: ann@example.com, fails: INVALID }
  - { run: "CREATE EXTERNAL VOLUME lab.runs.inbox LOCATION 's3://lake/raw/inbox'", as: ann@example.com }
  - { run: "CREATE SCHEMA lab.more MANAGED LOCATION 's3://lake/raw/inbox/more'", as: ann@example.com, fails: INVALID }
  - { run: "CREATE TABLE clicks (id INT) LOCATION 's3://lake/raw/inbox/'", fails: INVALID }
  - run: DROP VOLUME lab.runs.inbox
  - { run: DROP EXTERNAL LOCATION raw, fails: IN_USE }
  - run: DROP CATALOG lab CASCADE; DROP EXTERNAL LOCATION raw
