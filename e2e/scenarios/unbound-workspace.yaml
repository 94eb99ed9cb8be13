about: From an unbound workspace only managers see the object, and all they can change is its bindings and isolation.
users: [deputy@example.com, auditor@example.com]
groups: { team: [deputy@example.com] }
steps:
  - run: |
      CREATE WORKSPACE prod; CREATE WORKSPACE dev; CREATE CATALOG shop; GRANT MANAGE ON CATALOG shop TO team;
      GRANT READ METADATA ON METASTORE TO `auditor@example.com`; GRANT BROWSE ON CATALOG shop TO `account users`;
      ALTER CATALOG shop BIND WORKSPACE prod; ALTER CATALOG shop SET ISOLATED;
  - { who: auditor@example.com, in: dev, cannotSee: CATALOG shop }
  - { who: deputy@example.com, in: dev, cannot: MANAGE ON CATALOG shop, because: [BINDING] }
  - { run: SHOW SCHEMAS IN shop, as: deputy@example.com, in: dev, rows: [] }
  - { run: GRANT SELECT ON CATALOG shop TO team, as: deputy@example.com, in: dev, fails: PERMISSION_DENIED }
  - { run: ALTER CATALOG shop OWNER TO team, in: dev, fails: PERMISSION_DENIED }
  - { run: DROP CATALOG shop, in: dev, fails: PERMISSION_DENIED }
  - { run: DROP SCHEMA shop.default, in: dev, fails: NOT_FOUND }
  - { run: ALTER CATALOG shop SET OPEN, as: auditor@example.com, in: prod, fails: PERMISSION_DENIED }
  - { run: ALTER CATALOG shop SET OPEN, as: deputy@example.com, in: dev }
  - { who: auditor@example.com, in: dev, sees: SCHEMA shop.default }
  - run: ALTER CATALOG shop SET ISOLATED
  - { who: auditor@example.com, in: prod, sees: SCHEMA shop.default }
