about: Seeing takes usage and a privilege that acts on the object itself, and BROWSE needs no usage.
users: [ann@example.com]
groups: { team: [ann@example.com] }
steps:
  - run: |
      CREATE CATALOG hr; CREATE SCHEMA hr.pay; CREATE TABLE hr.pay.salaries (id INT); CREATE VOLUME hr.pay.slips;
      CREATE VIEW hr.pay.bands AS SELECT 1; GRANT MODIFY ON CATALOG hr TO team;
  - { who: ann@example.com, sees: METASTORE }
  - { who: ann@example.com, cannotSee: CATALOG hr }
  - run: GRANT USE CATALOG ON CATALOG hr TO team; GRANT CREATE TABLE ON SCHEMA hr.pay TO team
  - { run: SHOW SCHEMAS IN hr, as: ann@example.com, rows: [] }
  - run: GRANT USE SCHEMA ON SCHEMA hr.pay TO team
  - { who: ann@example.com, sees: TABLE hr.pay.salaries }
  - { who: ann@example.com, cannotSee: VIEW hr.pay.bands }
  - { run: SHOW VOLUMES IN hr.pay, as: ann@example.com, rows: [] }
  - { run: "SELECT table_name FROM system.information_schema.tables WHERE table_catalog = 'hr'", as: ann@example.com, rows: [[salaries]] }
  - run: REVOKE ALL PRIVILEGES ON CATALOG hr FROM team; GRANT BROWSE ON CATALOG hr TO team
  - { who: ann@example.com, can: BROWSE ON CATALOG hr }
  - { run: SHOW VOLUMES IN hr.pay, as: ann@example.com, rows: [[slips]] }
