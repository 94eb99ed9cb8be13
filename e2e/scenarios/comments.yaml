about: A manager comments on anything, a writer on a table and its columns, and an editor on a clean room.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: |
      CREATE TABLE orders (id INT); CREATE VOLUME files; CREATE CLEAN ROOM study;
      GRANT USE SCHEMA, MODIFY, READ VOLUME, WRITE VOLUME ON SCHEMA main.default TO team; GRANT BROWSE ON CLEAN ROOM study TO team;
  - { run: "COMMENT ON TABLE orders IS 'Sales'", as: ann@example.com, fails: PERMISSION_DENIED }
  - { run: "COMMENT ON CLEAN ROOM study IS 'Trial'", as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT SELECT ON TABLE orders TO team; GRANT MODIFY CLEAN ROOM ON CLEAN ROOM study TO team
  - as: ann@example.com
    run: COMMENT ON TABLE orders IS 'Sales'; ALTER TABLE orders ALTER COLUMN id COMMENT 'Key'; COMMENT ON CLEAN ROOM study IS 'Trial'
  - { run: "SELECT comment FROM system.information_schema.tables WHERE table_name = 'orders'", rows: [[Sales]] }
  - { run: "COMMENT ON VOLUME files IS 'Scans'", as: ann@example.com, fails: PERMISSION_DENIED }
  - run: GRANT MANAGE ON VOLUME files TO team
  - { run: "COMMENT ON VOLUME files IS 'Scans'", as: ann@example.com }
