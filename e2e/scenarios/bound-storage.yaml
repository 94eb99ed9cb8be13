about: Locations and credentials can be isolated like catalogs, but their bindings are never read-only.
steps:
  - run: |
      CREATE WORKSPACE prod; CREATE WORKSPACE dev; CREATE STORAGE CREDENTIAL lake; CREATE SERVICE CREDENTIAL vault;
      CREATE EXTERNAL LOCATION raw URL 's3://lake/raw' WITH (CREDENTIAL lake);
      ALTER EXTERNAL LOCATION raw SET ISOLATED; ALTER EXTERNAL LOCATION raw BIND WORKSPACE prod;
      ALTER STORAGE CREDENTIAL lake SET ISOLATED; ALTER SERVICE CREDENTIAL vault SET ISOLATED;
  - { who: admin@example.com, in: prod, reaches: READ FILES, are: [raw] }
  - { who: admin@example.com, in: dev, reaches: READ FILES, are: [] }
  - { who: admin@example.com, cannot: ACCESS ON SERVICE CREDENTIAL vault, because: [BINDING] }
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw/t'", in: dev, fails: PERMISSION_DENIED }
  - { run: "CREATE TABLE t (id INT) LOCATION 's3://lake/raw/t'", in: prod }
  - { who: admin@example.com, in: dev, can: SELECT ON TABLE main.default.t }
  - { run: ALTER EXTERNAL LOCATION raw BIND WORKSPACE dev READ ONLY, fails: INVALID }
