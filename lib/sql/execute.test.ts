import { expect, test } from 'vitest';
import { setUpIfNew } from '@/lib/auth/set-up';
import { operatorOf } from '@/lib/server/operator';
import { openTestStore } from '@/lib/store/testing';
import { executeSql } from './execute';
import { replyInLines } from './reply-lines';

async function installation() {
  const { store } = await openTestStore();
  await setUpIfNew(store, 'admin@example.com');
  const admin = await operatorOf(store);
  const { revision } = await executeSql(admin, { sql: 'CREATE USER `ana@example.com`; CREATE TABLE t (id INT)' });
  return { store, admin, revision };
}

test('a dry run gives the impact and saves nothing, and a stale revision is a conflict', async () => {
  const { admin, revision } = await installation();
  const sql = 'GRANT USE SCHEMA, SELECT ON SCHEMA default TO `ana@example.com`; SHOW GRANTS ON t; OPTIMIZE t';
  const preview = await executeSql(admin, { sql, dryRun: true });
  expect(preview).toMatchObject({ revision, impact: { principalsGaining: 1, principalsLosing: 0 } });
  expect(replyInLines(preview)).toEqual([
    'Principal        ActionType  ObjectType  ObjectKey',
    '---------------  ----------  ----------  ------------',
    'ana@example.com  SELECT      SCHEMA      main.default',
    '',
    'Line 1: Skipped OPTIMIZE. It says nothing about access.',
    '',
    'Dry run: nothing was saved.',
    'Gaining access: 1 (ana@example.com)',
    'Losing access: 0',
  ]);
  expect(await executeSql(admin, { sql, expectRevision: revision })).toMatchObject({
    revision: revision + 1,
    changes: 2,
  });
  await expect(executeSql(admin, { sql, expectRevision: revision })).rejects.toMatchObject({ code: 'CONFLICT' });
});

test('a script is saved only with the impact that its dry run showed', async () => {
  const { admin, revision } = await installation();
  const sql = 'GRANT USE SCHEMA, SELECT ON SCHEMA default TO `account users`';
  const digest = async () => (await executeSql(admin, { sql, dryRun: true })).impact.digest;
  const stale = await digest();
  await executeSql(admin, { sql: 'CREATE USER `bo@example.com`' });
  await expect(executeSql(admin, { sql, expectImpact: stale })).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect(executeSql(admin, { sql: 'SHOW USERS', expectRevision: revision })).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  expect(await executeSql(admin, { sql, expectImpact: await digest() })).toMatchObject({ changes: 2 });
});

test('the dry run of a grant on a share names the recipient', async () => {
  const { admin } = await installation();
  await executeSql(admin, { sql: 'CREATE SHARE s; CREATE RECIPIENT partner; ALTER SHARE s ADD TABLE t' });
  const reply = await executeSql(admin, { sql: 'GRANT SELECT ON SHARE s TO RECIPIENT partner', dryRun: true });
  expect(replyInLines(reply)).toContain('Recipients gaining access: partner');
});

test("a connection's secrets are in no reply, row, log entry or refusal", async () => {
  const { store, admin } = await installation();
  const sql = `CREATE CONNECTION erp TYPE mysql OPTIONS (host 'db.example.com', user 'hunter2', password :pw, token secret('hunter2', 'k'));
    ALTER CONNECTION erp OPTIONS (password 'hunter2'); DESCRIBE CONNECTION erp`;
  const input = { sql, params: { pw: 'hunter2' } };
  const refusal = await executeSql(await operatorOf(store, 'ana@example.com'), input).catch((error) => error);
  expect(refusal.code).toBe('PERMISSION_DENIED');
  const reply = await executeSql(admin, input);
  expect(reply.results.at(-1).rows).toContainEqual(['host', 'db.example.com']);

  const { db } = store;
  const rows = await Promise.all(
    [db.detail, db.change, db.revision, db.securityEvent].map((table) => table.findMany()),
  );
  expect(rows.map((found) => found.length)).not.toContain(0);
  const everything = JSON.stringify([refusal.message, reply, rows], (_, value) =>
    typeof value === 'bigint' ? 0 : value,
  );
  expect(everything).not.toContain('hunter2');
});
