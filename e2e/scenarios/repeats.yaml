about: Granting twice and revoking what is not there both succeed, as do the same for members and bindings.
users: [ann@example.com]
groups: { readers: [ann@example.com] }
steps:
  - run: |
      CREATE CATALOG shop; CREATE WORKSPACE dev; ALTER CATALOG shop SET ISOLATED;
      REVOKE BROWSE ON CATALOG shop FROM readers; REVOKE ALL PRIVILEGES ON CATALOG shop FROM readers;
      GRANT BROWSE ON CATALOG shop TO readers; GRANT BROWSE ON CATALOG shop TO readers;
      ALTER GROUP readers ADD USER `ann@example.com`;
      ALTER CATALOG shop UNBIND WORKSPACE dev; ALTER CATALOG shop BIND WORKSPACE dev; ALTER CATALOG shop BIND WORKSPACE dev;
      SHOW GRANTS ON CATALOG shop
    rows: [[readers, BROWSE]]
  - { who: ann@example.com, in: dev, can: BROWSE ON CATALOG shop }
  - run: ALTER GROUP readers DROP USER `ann@example.com`; ALTER CATALOG shop UNBIND WORKSPACE dev
  - { who: ann@example.com, in: dev, cannot: BROWSE ON CATALOG shop, because: [BINDING, MISSING] }
  - run: ALTER GROUP readers DROP USER `ann@example.com`
