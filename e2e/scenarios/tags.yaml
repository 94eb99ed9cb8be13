about: Tagging takes APPLY TAG, which managing does not give, and a governed tag takes ASSIGN to set or remove.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: |
      CREATE TABLE orders (id INT); CREATE GOVERNED TAG PII VALUES ('Email'); SET TAG ON TABLE orders PII = Email;
      GRANT USE SCHEMA, MANAGE ON SCHEMA main.default TO team;
  - { run: SET TAG ON TABLE orders tier = gold, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: "ALTER TABLE orders ALTER COLUMN id SET TAGS ('tier' = 'gold')", as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT APPLY TAG ON CATALOG main TO team
  - as: ann@example.com
    run: SET TAG ON TABLE orders pii = anything; ALTER TABLE orders ALTER COLUMN id SET TAGS ('tier' = 'gold'); UNSET TAG ON TABLE orders pii
  - { run: "ALTER TABLE orders UNSET TAGS ('PII')", as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: "ALTER TABLE orders ALTER COLUMN id SET TAGS ('PII' = 'Email')", as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: GRANT ASSIGN ON GOVERNED TAG PII TO team, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT ASSIGN ON GOVERNED TAG PII TO team
  - { run: "ALTER TABLE orders SET TAGS ('PII' = 'email')", as: ann@example.com, fails: INVALID }
  - { run: "ALTER TABLE orders UNSET TAGS ('PII')", as: ann@example.com }
  - run: REVOKE ASSIGN ON GOVERNED TAG PII FROM team
  - { run: "ALTER TABLE orders SET TAGS ('PII' = 'Email')", as: ann@example.com, fails: PERMISSION_DENIED }
