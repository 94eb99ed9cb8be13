about: Renaming a schema, share, recipient or provider takes a manager who could also create it.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: |
      CREATE SCHEMA main.sales; CREATE SHARE feed; CREATE RECIPIENT partner; CREATE PROVIDER vendor; CREATE CATALOG shop;
      ALTER SCHEMA main.sales OWNER TO team; ALTER SHARE feed OWNER TO team; ALTER CATALOG shop OWNER TO team;
      ALTER RECIPIENT partner OWNER TO team; ALTER PROVIDER vendor OWNER TO team;
  - { run: ALTER CATALOG shop RENAME TO store, as: ann@example.com }
  - { run: ALTER SCHEMA main.sales RENAME TO main.revenue, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER SHARE feed RENAME TO stream, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER RECIPIENT partner RENAME TO client, as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: ALTER PROVIDER vendor RENAME TO seller, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE SCHEMA ON CATALOG main TO team; GRANT CREATE SHARE, CREATE RECIPIENT, CREATE PROVIDER ON METASTORE TO team
  - as: ann@example.com
    run: |
      ALTER SCHEMA main.sales RENAME TO main.revenue; ALTER SHARE feed RENAME TO stream;
      ALTER RECIPIENT partner RENAME TO client; ALTER PROVIDER vendor RENAME TO seller;
