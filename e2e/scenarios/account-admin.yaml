about: An account admin runs principals, workspaces, governed tags and the metastore's grants, and nothing below.
users: [clerk@example.com, ann@example.com]
steps:
  - run: CREATE CATALOG shop; GRANT CREATE SHARE ON METASTORE TO `ann@example.com`
  - { run: "ALTER USER `admin@example.com` UNSET ACCOUNT ADMIN", fails: INVALID }
  - { run: "ALTER USER `clerk@example.com` SET ACCOUNT ADMIN", as: clerk@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE WORKSPACE dev, as: clerk@example.com, fails: PERMISSION_DENIED }
  - { run: SHOW GRANTS ON METASTORE, as: clerk@example.com, rows: [[account users, USE MARKETPLACE ASSETS]] }
  - run: ALTER USER `clerk@example.com` SET ACCOUNT ADMIN; ALTER USER `admin@example.com` UNSET ACCOUNT ADMIN
  - as: clerk@example.com
    run: CREATE GROUP staff; CREATE WORKSPACE dev; CREATE GOVERNED TAG pii; SHOW GRANTS ON METASTORE
    rows: [[account users, USE MARKETPLACE ASSETS], [ann@example.com, CREATE SHARE]]
  - { who: clerk@example.com, cannot: CREATE CATALOG ON METASTORE }
  - { who: clerk@example.com, cannotSee: CATALOG shop }
  - { run: GRANT BROWSE ON CATALOG main TO staff, as: clerk@example.com, fails: PERMISSION_DENIED }
  - { run: "DROP USER `clerk@example.com`", as: clerk@example.com, fails: INVALID }
  - as: clerk@example.com
    run: REVOKE CREATE SHARE ON METASTORE FROM `ann@example.com`; GRANT CREATE CATALOG ON METASTORE TO staff
  - { run: ALTER METASTORE OWNER TO staff, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: "ALTER METASTORE OWNER TO `ann@example.com`", as: clerk@example.com }
  - { who: ann@example.com, can: MANAGE ON CATALOG shop }
