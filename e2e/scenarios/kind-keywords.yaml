about: TABLE also names any view, VIEW a metric view, and FUNCTION a model or procedure, but not the other way round.
groups: { team: [] }
steps:
  - run: |
      CREATE TABLE orders (id INT); CREATE MATERIALIZED VIEW totals AS SELECT 1; CREATE FUNCTION one() RETURNS INT RETURN 1;
      CREATE PROCEDURE job() SQL SECURITY INVOKER AS BEGIN SELECT 1; END; CREATE STORAGE CREDENTIAL lake;
      GRANT REFRESH ON TABLE totals TO team; GRANT EXECUTE ON FUNCTION job TO team; GRANT read_files ON CREDENTIAL lake TO team;
  - { run: SHOW GRANTS ON MATERIALIZED VIEW totals, rows: [[team, REFRESH]] }
  - { run: SHOW GRANTS ON PROCEDURE job, rows: [[team, EXECUTE]] }
  - { run: SHOW GRANTS ON STORAGE CREDENTIAL lake, rows: [[team, READ FILES]] }
  - { run: GRANT SELECT ON VIEW orders TO team, fails: NOT_FOUND }
  - { run: GRANT EXECUTE ON MODEL one TO team, fails: NOT_FOUND }
  - { run: GRANT ACCESS ON SERVICE CREDENTIAL lake TO team, fails: NOT_FOUND }
