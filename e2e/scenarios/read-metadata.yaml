about: READ METADATA follows the rule for MANAGE, level by level, and shows every grant that reaches an object.
users: [auditor@example.com]
groups: { audit: [auditor@example.com], readers: [] }
steps:
  - run: |
      CREATE CATALOG hr; CREATE SCHEMA hr.pay; CREATE TABLE hr.pay.salaries (id INT);
      GRANT SELECT ON CATALOG hr TO readers; GRANT READ METADATA ON TABLE hr.pay.salaries TO audit;
      GRANT USE CATALOG ON CATALOG hr TO audit;
  - { who: auditor@example.com, cannot: READ METADATA ON TABLE hr.pay.salaries }
  - { who: auditor@example.com, cannotSee: TABLE hr.pay.salaries }
  - run: REVOKE READ METADATA ON TABLE hr.pay.salaries FROM audit; GRANT READ METADATA ON SCHEMA hr.pay TO audit
  - { whoCan: READ METADATA ON TABLE hr.pay.salaries, are: [admin@example.com, auditor@example.com] }
  - run: SHOW GRANTS ON TABLE hr.pay.salaries
    as: auditor@example.com
    rows: [[readers, SELECT, CATALOG, hr], [audit, READ METADATA, SCHEMA, hr.pay]]
  - { run: SHOW GRANTS ON CATALOG hr, as: auditor@example.com, rows: [[audit, USE CATALOG]] }
  - { who: auditor@example.com, cannot: MANAGE ON SCHEMA hr.pay }
  - run: REVOKE USE CATALOG ON CATALOG hr FROM audit
  - { who: auditor@example.com, cannotSee: SCHEMA hr.pay }
