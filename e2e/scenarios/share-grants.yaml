about: A share's owner revokes freely, and grants only to a recipient that it owns or may use.
users: [publisher@example.com, auditor@example.com]
groups: { team: [publisher@example.com] }
steps:
  - run: |
      CREATE TABLE prices (id INT); CREATE RECIPIENT partner; CREATE SHARE feed; ALTER SHARE feed ADD TABLE prices;
      ALTER SHARE feed OWNER TO team; GRANT USE SCHEMA, SELECT ON SCHEMA main.default TO team;
  - { run: GRANT SELECT ON SHARE feed TO RECIPIENT partner, as: publisher@example.com, fails: NOT_FOUND }
  - run: GRANT READ METADATA ON METASTORE TO team
  - { run: GRANT SELECT ON SHARE feed TO RECIPIENT partner, as: publisher@example.com, fails: PERMISSION_DENIED }
  - run: GRANT SELECT ON SHARE feed TO RECIPIENT partner
  - { run: REVOKE SELECT ON SHARE feed FROM RECIPIENT partner, as: publisher@example.com }
  - { recipient: partner, cannotRead: TABLE main.default.prices }
  - run: ALTER RECIPIENT partner OWNER TO team; REVOKE READ METADATA ON METASTORE FROM team
  - { run: "GRANT SELECT ON SHARE feed TO RECIPIENT partner UNTIL '2030-02-01T00:00:00Z'", as: publisher@example.com }
  - { recipient: partner, reads: TABLE main.default.prices }
  - run: GRANT USE SHARE ON METASTORE TO `auditor@example.com`
  - { run: SHOW GRANTS ON SHARE feed, as: auditor@example.com, rows: [[partner, SELECT]] }
  - { run: SHOW GRANTS TO RECIPIENT partner, as: auditor@example.com, fails: NOT_FOUND }
  - { run: REVOKE SELECT ON SHARE feed FROM RECIPIENT partner, as: auditor@example.com, fails: PERMISSION_DENIED }
  - clock: 2030-02-01T00:00:00Z
  - { recipient: partner, cannotRead: TABLE main.default.prices }
