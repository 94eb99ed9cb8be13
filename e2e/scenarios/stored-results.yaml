about: A streaming table or materialized view needs its sources only to refresh, and a metric view on every read.
users: [maker@example.com, reader@example.com]
steps:
  - run: |
      CREATE SCHEMA main.raw; CREATE TABLE main.raw.events (id INT);
      GRANT USE SCHEMA, CREATE TABLE ON CATALOG main TO `account users`; GRANT SELECT ON SCHEMA main.raw TO `maker@example.com`;
      GRANT SELECT, REFRESH ON SCHEMA main.default TO `reader@example.com`;
  - as: maker@example.com
    run: |
      CREATE STREAMING TABLE live AS SELECT * FROM STREAM(main.raw.events);
      CREATE TABLE snapshot AS SELECT * FROM main.raw.events;
      CREATE VIEW kpis WITH METRICS LANGUAGE YAML AS $$
      version: 0.1
      source: main.raw.events
      $$;
  - { who: reader@example.com, reaches: REFRESH, are: [main.default.live] }
  - { who: reader@example.com, can: SELECT ON VIEW main.default.kpis }
  - run: REVOKE SELECT ON SCHEMA main.raw FROM `maker@example.com`
  - { who: reader@example.com, reaches: SELECT, are: [main.default.live, main.default.snapshot] }
  - { who: reader@example.com, cannot: REFRESH ON TABLE main.default.live, because: [DEFINER] }
  - { who: reader@example.com, cannot: SELECT ON VIEW main.default.kpis, because: [DEFINER] }
  - { run: CREATE TABLE another AS SELECT * FROM main.raw.events, as: maker@example.com, fails: NOT_FOUND }
