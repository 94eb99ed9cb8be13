about: ALL PRIVILEGES gives only what could have been granted in its place, and revoking it spares the four exceptions.
groups: { power: [] }
steps:
  - run: |
      CREATE CATALOG shop; CREATE MODEL shop.default.churn; CREATE STORAGE CREDENTIAL lake;
      CREATE EXTERNAL LOCATION raw URL 's3://lake/raw' WITH (CREDENTIAL lake);
      GRANT ALL PRIVILEGES ON SCHEMA shop.default TO power; GRANT ALL PRIVILEGES ON EXTERNAL LOCATION raw TO power;
  - { who: power, cannot: EXECUTE ON MODEL shop.default.churn, missing: [USE CATALOG ON CATALOG shop] }
  - run: GRANT ALL PRIVILEGES ON CATALOG shop TO power
  - { who: power, can: BROWSE ON CATALOG shop }
  - { who: power, cannot: CREATE MODEL VERSION ON MODEL shop.default.churn, missing: [CREATE MODEL VERSION ON MODEL shop.default.churn] }
  - { run: GRANT CREATE MODEL VERSION ON SCHEMA shop.default TO power, fails: NOT_APPLICABLE }
  - run: GRANT ALL PRIVILEGES ON MODEL shop.default.churn TO power
  - { who: power, can: CREATE MODEL VERSION ON MODEL shop.default.churn }
  - { who: power, can: WRITE FILES ON EXTERNAL LOCATION raw }
  - { who: power, cannot: EXTERNAL USE LOCATION ON EXTERNAL LOCATION raw }
  - run: |
      GRANT BROWSE, READ METADATA, EXTERNAL USE LOCATION ON EXTERNAL LOCATION raw TO power;
      REVOKE ALL PRIVILEGES ON EXTERNAL LOCATION raw FROM power;
      SHOW GRANTS ON EXTERNAL LOCATION raw
    rows: [[power, READ METADATA], [power, EXTERNAL USE LOCATION]]
