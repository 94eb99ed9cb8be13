about: A new metastore and a workspace catalog start with exactly their default grants, all of which can be revoked.
users: [ann@example.com]
steps:
  - { run: SHOW GRANTS ON METASTORE, rows: [[account users, USE MARKETPLACE ASSETS]] }
  - { run: SHOW GRANTS ON CATALOG main, rows: [[account users, USE CATALOG]] }
  - { run: SHOW SCHEMAS IN main, rows: [[default]] }
  - run: CREATE WORKSPACE lab WITH CATALOG; SHOW GRANTS ON CATALOG lab
    rows: [[_workspace_users_lab, USE CATALOG]]
  - run: SHOW GRANTS ON SCHEMA lab.default
    rows:
      - [_workspace_users_lab, USE SCHEMA]
      - [_workspace_users_lab, CREATE TABLE]
      - [_workspace_users_lab, CREATE VOLUME]
      - [_workspace_users_lab, CREATE MODEL]
      - [_workspace_users_lab, CREATE FUNCTION]
      - [_workspace_users_lab, CREATE MATERIALIZED VIEW]
  - { who: _workspace_admins_lab, in: lab, can: CREATE STORAGE CREDENTIAL ON METASTORE }
  - { who: _workspace_admins_lab, in: lab, cannot: CREATE EXTERNAL METADATA ON METASTORE }
  - { who: _workspace_admins_lab, in: lab, cannot: MANAGE ALLOWLIST ON METASTORE }
  - { run: CREATE WORKSPACE main WITH CATALOG, fails: ALREADY_EXISTS }
  - run: REVOKE USE CATALOG ON CATALOG main FROM `account users`
  - { run: SHOW CATALOGS, as: ann@example.com, rows: [] }
