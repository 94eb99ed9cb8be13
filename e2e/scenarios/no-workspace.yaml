about: With no workspace named, using takes one workspace that works, while seeing and granting ignore bindings.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: CREATE TABLE orders (id INT); ALTER CATALOG main SET ISOLATED; GRANT USE SCHEMA, SELECT ON CATALOG main TO team
  - { who: ann@example.com, cannot: SELECT ON TABLE main.default.orders, because: [BINDING] }
  - { who: ann@example.com, sees: TABLE main.default.orders }
  - { whoCan: MANAGE ON TABLE main.default.orders, are: [admin@example.com] }
  - { run: "COMMENT ON TABLE orders IS 'x'", fails: PERMISSION_DENIED }
  - run: CREATE WORKSPACE dev; CREATE WORKSPACE bi; CREATE WORKSPACE prod; ALTER CATALOG main BIND WORKSPACE bi READ ONLY
  - { who: ann@example.com, can: SELECT ON TABLE main.default.orders }
  - { who: ann@example.com, cannot: MODIFY ON TABLE main.default.orders, because: [BINDING, MISSING] }
  - { run: DROP TABLE orders, fails: PERMISSION_DENIED }
  - { run: CREATE SCHEMA main.more, fails: PERMISSION_DENIED }
  - run: ALTER CATALOG main BIND WORKSPACE prod
  - { who: ann@example.com, cannot: MODIFY ON TABLE main.default.orders, because: [MISSING] }
  - run: DROP TABLE orders
