about: Only a share's owner adds to it, and a shared schema gives what the owner can read there, now and later.
users: [publisher@example.com]
groups: { team: [publisher@example.com] }
steps:
  - run: |
      CREATE SCHEMA main.pub; CREATE TABLE main.pub.prices (id INT); CREATE TABLE main.pub.costs (id INT);
      CREATE RECIPIENT partner; CREATE SHARE feed; GRANT SELECT ON SHARE feed TO RECIPIENT partner;
      ALTER SHARE feed OWNER TO team; GRANT BROWSE ON CATALOG main TO team; GRANT SELECT ON TABLE main.pub.prices TO team;
  - { run: ALTER SHARE feed ADD SCHEMA main.pub, fails: PERMISSION_DENIED }
  - { run: ALTER SHARE feed ADD SCHEMA main.pub, as: publisher@example.com, fails: PERMISSION_DENIED }
  - run: GRANT USE SCHEMA, READ VOLUME ON SCHEMA main.pub TO team
  - { run: ALTER SHARE feed ADD SCHEMA main.pub, as: publisher@example.com }
  - run: CREATE VOLUME main.pub.files
  - { recipient: partner, reads: TABLE main.pub.prices }
  - { recipient: partner, reads: VOLUME main.pub.files }
  - { recipient: partner, cannotRead: TABLE main.pub.costs }
  - run: ALTER SHARE feed REMOVE SCHEMA main.pub
  - { recipient: partner, cannotRead: TABLE main.pub.prices }
