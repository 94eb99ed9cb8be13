about: A listing has the grants that pass down to the object, and with a principal only those of its identities.
users: [ann@example.com]
groups: { team: [ann@example.com], others: [] }
steps:
  - run: |
      CREATE CATALOG shop; CREATE TABLE shop.default.orders (id INT); CREATE VIEW shop.default.recent AS SELECT 1;
      GRANT USE CATALOG, USE SCHEMA, BROWSE, MODIFY ON CATALOG shop TO team;
      GRANT ALL PRIVILEGES ON SCHEMA shop.default TO others; GRANT SELECT ON shop.default.orders TO `account users`;
  - run: SHOW GRANTS ON shop.default.orders
    rows: [[team, MODIFY, CATALOG, shop], [others, ALL PRIVILEGES, SCHEMA, shop.default], [account users, SELECT, TABLE, shop.default.orders]]
  - { run: SHOW GRANT ON VIEW shop.default.recent, rows: [[others, ALL PRIVILEGES]] }
  - { run: SHOW GRANTS team ON SCHEMA shop.default, rows: [[team, USE SCHEMA, CATALOG], [team, MODIFY, CATALOG]] }
  - { run: "SHOW GRANTS `ann@example.com` ON shop.default.orders", rows: [[team, MODIFY], [account users, SELECT]] }
  - { run: SHOW GRANTS others ON shop.default.orders, as: ann@example.com, rows: [[account users, SELECT]] }
  - { run: SHOW GRANTS nobody ON shop.default.orders, fails: PRINCIPAL_NOT_FOUND }
