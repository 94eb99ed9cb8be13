about: A workspace's groups count only there, as do the groups above them, and they cannot be renamed, dropped or imitated.
users: [boss@example.com]
groups: { everyone_east: [] }
steps:
  - run: |
      CREATE WORKSPACE east; CREATE WORKSPACE west; CREATE CATALOG shop; CREATE TABLE shop.default.orders (id INT);
      ALTER GROUP _workspace_admins_east ADD USER `boss@example.com`; ALTER GROUP _workspace_users_west ADD USER `boss@example.com`;
      ALTER GROUP everyone_east ADD GROUP _workspace_users_east;
      GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO everyone_east; GRANT SELECT ON CATALOG shop TO _workspace_users_west;
  - { who: boss@example.com, in: east, can: USE CATALOG ON CATALOG shop }
  - { who: boss@example.com, in: west, cannot: USE CATALOG ON CATALOG shop }
  - { who: boss@example.com, cannot: SELECT ON TABLE shop.default.orders, missing: [SELECT ON TABLE shop.default.orders] }
  - { who: boss@example.com, sees: TABLE shop.default.orders }
  - { who: boss@example.com, in: east, cannotSee: TABLE shop.default.orders }
  - run: ALTER CATALOG shop OWNER TO _workspace_admins_east
  - { who: boss@example.com, can: MANAGE ON CATALOG shop }
  - { who: boss@example.com, in: west, cannot: MANAGE ON CATALOG shop }
  - { run: ALTER GROUP _workspace_users_west RENAME TO westerners, fails: INVALID }
  - { run: DROP GROUP _workspace_users_west, fails: INVALID }
  - { run: CREATE GROUP _workspace_admins_north, fails: INVALID }
  - { run: ALTER GROUP everyone_east RENAME TO _workspace_users_north, fails: INVALID }
