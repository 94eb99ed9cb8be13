about: Each top-level kind is made with the metastore privilege of its name, and belongs to its maker.
users: [ann@example.com]
groups: { makers: [ann@example.com] }
steps:
  - { run: CREATE CATALOG lab, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE SHARE feed, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE CONNECTION erp TYPE mysql, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE EXTERNAL METADATA board, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE PROVIDER vendor, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE PROVIDER ON METASTORE TO makers
  - { run: CREATE PROVIDER vendor, as: ann@example.com }
  - { run: CREATE RECIPIENT partner, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE RECIPIENT ON METASTORE TO makers
  - { run: CREATE RECIPIENT partner, as: ann@example.com }
  - { run: CREATE SERVICE CREDENTIAL vault, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE SERVICE CREDENTIAL ON METASTORE TO makers
  - { run: CREATE SERVICE CREDENTIAL vault, as: ann@example.com }
  - { whoCan: ACCESS ON SERVICE CREDENTIAL vault, are: [ann@example.com] }
  - run: CREATE SERVICE PRINCIPAL robot; GRANT ACCESS ON SERVICE CREDENTIAL vault TO robot
  - { whoCan: ACCESS ON SERVICE CREDENTIAL vault, are: [ann@example.com, robot] }
  - { run: CREATE STORAGE CREDENTIAL lake, as: robot, fails: PERMISSION_DENIED }
  - run: GRANT CREATE STORAGE CREDENTIAL, MANAGE ALLOWLIST ON METASTORE TO robot
  - { run: CREATE STORAGE CREDENTIAL lake, as: robot }
  - { whoCan: MANAGE ALLOWLIST ON METASTORE, are: [admin@example.com, robot] }
  - { run: "CREATE CONNECTION erp TYPE mysql WITH (SERVICE CREDENTIAL vault); GRANT USE CONNECTION ON CONNECTION erp TO robot", fails: PERMISSION_DENIED }
  - run: CREATE CONNECTION erp TYPE mysql; GRANT USE CONNECTION ON CONNECTION erp TO robot
  - { whoCan: USE CONNECTION ON CONNECTION erp, are: [admin@example.com, robot] }
