about: Principals share one set of names, and dropping one takes its grants and memberships with it.
users: [ann@example.com]
groups: { readers: [ann@example.com] }
steps:
  - { run: "CREATE USER `ANN@example.com`", fails: ALREADY_EXISTS }
  - { run: "CREATE GROUP `ann@example.com`", fails: ALREADY_EXISTS }
  - { run: CREATE SERVICE PRINCIPAL readers, fails: ALREADY_EXISTS }
  - run: |
      CREATE GROUP Readers; CREATE SERVICE PRINCIPAL robot; ALTER GROUP readers ADD SERVICE PRINCIPAL robot;
      GRANT CREATE SCHEMA ON CATALOG main TO readers; GRANT BROWSE ON CATALOG main TO `ann@example.com`;
  - { whoCan: CREATE SCHEMA ON CATALOG main, are: [admin@example.com, ann@example.com, robot] }
  - { who: Readers, cannot: CREATE SCHEMA ON CATALOG main }
  - { who: readers, cannot: BROWSE ON CATALOG main }
  - { who: readers, can: USE CATALOG ON CATALOG main }
  - { run: ALTER GROUP readers RENAME TO Readers, fails: ALREADY_EXISTS }
  - { run: ALTER GROUP readers ADD GROUP readers, fails: INVALID }
  - { run: "ALTER GROUP `account users` DROP USER `ann@example.com`", fails: INVALID }
  - { run: "ALTER GROUP `account users` RENAME TO everyone", fails: INVALID }
  - run: DROP USER `ann@example.com`; CREATE USER `ann@example.com`
  - { whoCan: CREATE SCHEMA ON CATALOG main, are: [admin@example.com, robot] }
  - { who: ann@example.com, cannot: BROWSE ON CATALOG main }
  - run: ALTER SCHEMA main.default OWNER TO readers
  - { run: DROP GROUP readers, fails: IN_USE }
  - { run: DROP GROUP nobody, fails: PRINCIPAL_NOT_FOUND }
