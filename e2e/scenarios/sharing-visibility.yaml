about: The metastore's USE privileges each reveal one side of sharing, and a provider's owner may mount its shares.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: |
      CREATE SHARE given; CREATE SHARE spare; CREATE RECIPIENT partner; GRANT SELECT ON SHARE given TO RECIPIENT partner;
      CREATE PROVIDER vendor; CREATE PROVIDER bazaar MARKETPLACE;
  - { run: SHOW PROVIDERS, as: ann@example.com, rows: [[bazaar]] }
  - { run: SHOW SHARES, as: ann@example.com, rows: [] }
  - { run: SHOW RECIPIENTS, as: ann@example.com, rows: [] }
  - run: GRANT USE RECIPIENT ON METASTORE TO team
  - { who: ann@example.com, sees: RECIPIENT partner }
  - { run: SHOW GRANTS TO RECIPIENT partner, as: ann@example.com, rows: [[partner, SELECT, SHARE, given]] }
  - run: GRANT USE SHARE ON METASTORE TO team; REVOKE USE MARKETPLACE ASSETS ON METASTORE FROM `account users`
  - { run: SHOW SHARES, as: ann@example.com, rows: [[given], [spare]] }
  - { run: CREATE CATALOG weather USING SHARE bazaar.forecasts, as: ann@example.com, fails: NOT_FOUND }
  - run: ALTER PROVIDER vendor OWNER TO team
  - { run: CREATE CATALOG bought USING SHARE vendor.feed, as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT CREATE CATALOG ON METASTORE TO team
  - { run: CREATE CATALOG bought USING SHARE vendor.feed, as: ann@example.com }
  - run: GRANT USE PROVIDER ON METASTORE TO team
  - { run: SHOW PROVIDERS, as: ann@example.com, rows: [[bazaar], [vendor]] }
