about: A definer routine is judged by its owner and an invoker procedure by whoever calls it, at each level.
users: [author@example.com, wrapper@example.com, caller@example.com]
steps:
  - run: |
      CREATE TABLE ledger (id INT); GRANT USE SCHEMA, CREATE FUNCTION, EXECUTE ON SCHEMA main.default TO `account users`;
      GRANT SELECT, MODIFY ON TABLE ledger TO `author@example.com`; GRANT SELECT, MODIFY ON TABLE ledger TO `wrapper@example.com`;
  - as: author@example.com
    run: |
      CREATE PROCEDURE as_owner() SQL SECURITY DEFINER AS BEGIN INSERT INTO ledger VALUES (1); END;
      CREATE PROCEDURE as_caller() SQL SECURITY INVOKER AS BEGIN DELETE FROM ledger; END;
  - as: wrapper@example.com
    run: |
      CREATE PROCEDURE owner_over_caller() SQL SECURITY DEFINER AS BEGIN CALL main.default.as_caller(); END;
      CREATE PROCEDURE caller_over_owner() SQL SECURITY INVOKER AS BEGIN CALL main.default.as_owner(); END;
      CREATE PROCEDURE caller_over_caller() SQL SECURITY INVOKER AS BEGIN CALL main.default.as_caller(); END;
  - { who: caller@example.com, reaches: EXECUTE, are: [main.default.as_owner, main.default.owner_over_caller, main.default.caller_over_owner] }
  - { who: caller@example.com, cannot: EXECUTE ON PROCEDURE main.default.as_caller, because: [DEFINER] }
  - run: REVOKE MODIFY ON TABLE ledger FROM `author@example.com`
  - { who: caller@example.com, reaches: EXECUTE, are: [main.default.owner_over_caller] }
  - { whoCan: EXECUTE ON PROCEDURE main.default.caller_over_caller, are: [admin@example.com, wrapper@example.com] }
  - run: REVOKE SELECT ON TABLE ledger FROM `wrapper@example.com`
  - { who: caller@example.com, reaches: EXECUTE, are: [] }
