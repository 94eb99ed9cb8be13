about: On a foreign or shared catalog the only writing privilege that applies is APPLY TAG.
users: [ann@example.com]
groups: { staff: [ann@example.com] }
steps:
  - run: |
      CREATE CONNECTION erp TYPE mysql; CREATE FOREIGN CATALOG erp USING CONNECTION erp;
      CREATE PROVIDER vendor; CREATE CATALOG bought USING SHARE vendor.feed;
      GRANT USE CATALOG, APPLY TAG ON CATALOG erp TO staff; GRANT ALL PRIVILEGES ON CATALOG bought TO staff;
  - { run: SHOW SCHEMAS IN erp, rows: [] }
  - { run: GRANT WRITE VOLUME ON CATALOG bought TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT REFRESH ON CATALOG erp TO staff, fails: NOT_APPLICABLE }
  - { run: GRANT CREATE TABLE ON CATALOG erp TO staff, fails: NOT_APPLICABLE }
  - { who: ann@example.com, reaches: CREATE SCHEMA, are: [] }
  - { who: admin@example.com, reaches: CREATE SCHEMA, are: [main] }
  - { run: SET TAG ON CATALOG erp origin = erp; SET TAG ON CATALOG bought origin = vendor, as: ann@example.com }
  - { run: DROP PROVIDER vendor, fails: IN_USE }
  - run: DROP CATALOG bought; DROP PROVIDER vendor; DROP CATALOG erp; DROP CONNECTION erp
