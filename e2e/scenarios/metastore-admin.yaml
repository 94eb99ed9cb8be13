about: The metastore admin sees and manages everything, and reads nothing until it grants to itself.
users: [maker@example.com, chief@example.com]
groups: { chiefs: [chief@example.com] }
steps:
  - run: GRANT CREATE CATALOG ON METASTORE TO `maker@example.com`; ALTER METASTORE OWNER TO chiefs
  - { run: CREATE CATALOG lab; CREATE TABLE lab.default.runs (id INT), as: maker@example.com }
  - { who: chief@example.com, sees: TABLE lab.default.runs }
  - { whoCan: MANAGE ON TABLE lab.default.runs, are: [maker@example.com, chief@example.com] }
  - { whoCan: MANAGE ALLOWLIST ON METASTORE, are: [chief@example.com] }
  - who: chief@example.com
    cannot: SELECT ON TABLE lab.default.runs
    missing: [USE CATALOG ON CATALOG lab, USE SCHEMA ON SCHEMA lab.default, SELECT ON TABLE lab.default.runs]
  - { run: CREATE SCHEMA lab.more, as: chief@example.com, fails: PERMISSION_DENIED }
  - { run: "GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG lab TO chiefs", as: chief@example.com }
  - { who: chief@example.com, can: SELECT ON TABLE lab.default.runs }
  - { run: CREATE WORKSPACE dev, as: chief@example.com }
  - { run: CREATE GROUP more, as: chief@example.com, fails: PERMISSION_DENIED }
  - { run: CREATE GOVERNED TAG pii, as: chief@example.com, fails: PERMISSION_DENIED }
