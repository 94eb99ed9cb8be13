import { describe, expect, test } from 'vitest';
import { operatorOf } from '@/lib/server/operator';
import { importFiles } from './import-files';
import { ADMIN, file, grants, installation, members, table } from './testing';

describe('objects', () => {
  test('TABLE matches a view, and VIEW refines a table that was only guessed', async () => {
    const { load, object } = await installation();
    await load([grants('g,SELECT,TABLE,c.s.v')]);
    const guessed = await object('TABLE', 'c.s.v');
    await load([grants('g,APPLY TAG,VIEW,c.s.v')]);
    expect(await object('VIEW', 'c.s.v')).toMatchObject({ id: guessed!.id, kind: 'VIEW', sourcesUnknown: true });
    expect((await load([grants('g,SELECT,TABLE,c.s.v')])).changeCount).toBe(0);
  });

  test('a table that is known to be one stays one', async () => {
    const { load, sql } = await installation();
    await sql('CREATE CATALOG c; CREATE TABLE c.default.t');
    await expect(load([grants('g,SELECT,VIEW,c.default.t')])).rejects.toThrow('table c.default.t has its name');
  });

  test('a privilege tells which kind a broad word means, wherever its row is', async () => {
    const { load, object } = await installation();
    await load([
      grants(
        'g,MANAGE,CREDENTIAL,k',
        'g,ACCESS,CREDENTIAL,k',
        'g,EXECUTE,FUNCTION,c.s.m',
        'g,CREATE_MODEL_VERSION,FUNCTION,c.s.m',
      ),
    ]);
    expect((await object('CREDENTIAL', 'k'))?.kind).toBe('SERVICE CREDENTIAL');
    expect(await object('MODEL', 'c.s.m')).toMatchObject({ sourcesUnknown: false });
    await expect(load([grants('g,MANAGE,CREDENTIAL,other')])).rejects.toThrow('which kind of credential');
  });

  test('databases, the metastore, shares and backticked names', async () => {
    const { load, allGrants, check, principal } = await installation();
    await load([
      grants(
        '`data team`,USE SCHEMA,DATABASE,`C`.`a``b`',
        'ann@example.com,CREATE CATALOG,METASTORE,Metastore Ireland',
      ),
      file('shares.csv', 'recipient,actionType,objectType,objectKey\nAcme,SELECT,SHARE,sales'),
    ]);
    expect(await allGrants()).toEqual([
      'SELECT sales acme',
      'USE CATALOG main account users',
      'USE SCHEMA c.a`b data team',
    ]);
    expect((await check('ann@example.com', 'CREATE CATALOG', 'METASTORE', '')).allowed).toBe(true);
    expect(await principal('Acme')).toBeUndefined();
  });

  test('what we do not know, or does not apply, is kept, reported and gives nothing', async () => {
    const { load, object, check } = await installation();
    const report = await load([
      grants('g,READ SECRET,SECRET,c.s.key', 'g,USAGE,CATALOG,c', 'g,READ FILES,VOLUME,c.s.v'),
    ]);
    expect(report).toMatchObject({
      unrecognisedKinds: { items: ['SECRET'] },
      unrecognisedPrivileges: { items: ['READ SECRET', 'USAGE'] },
      inapplicable: { items: ['READ FILES on volume c.s.v'] },
    });
    expect(await object('SECRET', 'c.s.key')).toBeDefined();
    expect((await check('g', 'USE CATALOG', 'CATALOG', 'c')).allowed).toBe(false);
  });

  test('an imported table mends a view that had lost it', async () => {
    const { load, sql, store } = await installation();
    await sql('CREATE CATALOG c; USE CATALOG c; CREATE TABLE t; CREATE VIEW v AS SELECT * FROM t; DROP TABLE t');
    await load([grants('g,SELECT,TABLE,c.default.t')]);
    expect(await store.read((state) => state.lostSources.count('c.default.t'))).toBe(0);
  });
});

describe('principals', () => {
  test("a group's members are unknown until it is listed as a group", async () => {
    const { load } = await installation();
    const unknownAfter = async (...files: Parameters<typeof load>[0]) =>
      (await load(files)).groupsWithUnknownMembers.items;
    expect(await unknownAfter(grants('a,BROWSE,CATALOG,c', 'account users,BROWSE,CATALOG,c'))).toEqual(['a']);
    expect(await unknownAfter(members('a,b'))).toEqual(['b']);
    expect(await unknownAfter(members('b,'))).toEqual([]);
  });

  test('groups differ by case, and users do not', async () => {
    const { load, whoCan } = await installation();
    await load([
      grants('Eng,USE CATALOG,CATALOG,c'),
      members('Eng,Ann@example.com', 'eng,bob@example.com', 'eng,ANN@example.com'),
    ]);
    expect(await whoCan('USE CATALOG', 'CATALOG', 'c')).toEqual(['ann@example.com']);
  });

  test('names that look alike are reported once', async () => {
    const { load } = await installation();
    const files = [members('Eng,caf\u00e9', 'eng,cafe\u0301', 'ops,ops.', 'a\u00a0b,', 'a b,')];
    expect((await load(files)).lookAlikes.items).toEqual([
      "'Eng' and 'eng'",
      "'ops' and 'ops.'",
      "'caf\u00e9' and 'cafe\u0301'",
    ]);
    expect((await load(files)).lookAlikes.items).toEqual([]);
  });

  test('so are objects that look alike', async () => {
    const { load } = await installation();
    const files = [grants('g,SELECT,TABLE,c.s.t', 'g,SELECT,TABLE,c.\uff53.t', 'g,SELECT,TABLE,c.\u00e9.t')];
    expect((await load(files)).lookAlikes.items).toEqual(["'c.s' and 'c.\uff53'"]);
  });

  test('a name that is listed as a group is one, though it looks like an address', async () => {
    const { load, whoCan } = await installation();
    await load([grants('team@example.com,USE CATALOG,CATALOG,c'), members('team@example.com,ann@example.com')]);
    expect(await whoCan('USE CATALOG', 'CATALOG', 'c')).toEqual(['ann@example.com']);
  });

  test('listing the members of account users only makes them', async () => {
    const { load } = await installation();
    expect(await load([members('account users,ann@example.com')])).toMatchObject({
      changeCount: 1,
      principals: { added: { items: [{ name: 'ann@example.com' }] } },
    });
  });

  test("a workspace's group brings its workspace, and no catalog", async () => {
    const { load, whoCan, object } = await installation();
    const report = await load([
      grants('_workspace_users_Prod_123,USE CATALOG,CATALOG,c'),
      members('_workspace_admins_prod_123,ann@example.com'),
    ]);
    expect(await whoCan('USE CATALOG', 'CATALOG', 'c')).toEqual(['ann@example.com']);
    expect(report.groupsWithUnknownMembers.items).toEqual(['_workspace_users_prod_123']);
    expect(await object('CATALOG', 'prod_123')).toBeUndefined();
  });
});

describe('the defaults of main', () => {
  test('stay until an import names main, whose preview shows them go', async () => {
    const { load, whoCan } = await installation();
    await load([grants('ann@example.com,SELECT,TABLE,mainly.s.t')]);
    expect(await whoCan('USE CATALOG', 'CATALOG', 'main')).toEqual([ADMIN, 'ann@example.com']);

    const report = await load([grants('ann@example.com,SELECT,TABLE,main.s.t')]);
    expect(report.removesDefaults).toBe(true);
    expect(report.grants.removed.items).toEqual([
      { kind: 'CATALOG', name: 'main', note: 'USE CATALOG for account users' },
    ]);
    expect(report.objects.changed.items).toEqual([
      { kind: 'CATALOG', name: 'main', note: 'owner now unknown' },
      { kind: 'SCHEMA', name: 'main.default', note: 'owner now unknown' },
    ]);
    expect(await whoCan('USE CATALOG', 'CATALOG', 'main')).toEqual([]);
  });

  test('what the file confirms, or the admin sets afterwards, outlasts later imports', async () => {
    const { load, sql, allGrants, object } = await installation();
    await load([grants('account users,USE CATALOG,CATALOG,main')]);
    await sql(`ALTER CATALOG main OWNER TO \`${ADMIN}\``);
    expect((await load([grants('g,BROWSE,CATALOG,main')])).removesDefaults).toBe(false);
    expect(await allGrants()).toEqual(['BROWSE main g', 'USE CATALOG main account users']);
    expect((await object('CATALOG', 'main'))?.ownerId).not.toBeNull();
  });

  test('what was set on purpose beforehand is no default', async () => {
    const { load, sql, allGrants, object, principal } = await installation();
    await sql(`
      REVOKE USE CATALOG ON CATALOG main FROM \`account users\`;
      GRANT USE CATALOG ON CATALOG main TO \`account users\`;
      CREATE GROUP owners; ALTER CATALOG main OWNER TO owners`);
    await load([grants('g,BROWSE,CATALOG,main')]);
    expect(await allGrants()).toContain('USE CATALOG main account users');
    expect((await object('CATALOG', 'main'))?.ownerId).toBe((await principal('owners'))?.id);
  });
});

describe('refusals', () => {
  test.each([
    [grants('g,BROWSE,CATALOG,c', 'g,SELECT,TABLE,s.t'), 3, 'has the form catalog.schema.name'],
    [grants('g,SELECT,VIEW,c.s.t', 'g,SELECT,MATERIALIZED_VIEW,c.s.t'), 3, 'view c.s.t has its name'],
    [grants('g,USE SHARE,METASTORE,eu', 'g,USE SHARE,METASTORE,us'), 3, "name both 'eu' and 'us'"],
    [members('a,b', 'b,c', 'c,a'), 4, 'inside itself'],
    [members(`${ADMIN},ann@example.com`), 2, 'is a user'],
    [members('a,"ann@example.com, bob@example.com"'), 2, 'not one e-mail address'],
    [members('a,Ann <ann@example.com>'), 2, 'not one e-mail address'],
    [file('setup.sql', 'CREATE CATALOG x;\nGRANT SELECT ON TABLE x.y.z TO g'), 2, 'x.y.z'],
  ])('a bad file names its line and cause, and nothing is saved (%#)', async (bad, line, cause) => {
    const { load, store } = await installation();
    const error = await load([file('good.csv', grants('ok,BROWSE,CATALOG,ok').bytes), bad]).catch((thrown) => thrown);
    expect(error.message).toContain(`${bad.name}: `);
    expect(error.message).toContain(cause);
    expect(error.position.line).toBe(line);
    expect(await store.read((state) => state.revision)).toBe(1);
  });

  test('importing takes both admin roles', async () => {
    const { sql, store } = await installation();
    await sql('CREATE USER `meta@example.com`; ALTER METASTORE OWNER TO `meta@example.com`');
    for (const name of [ADMIN, 'meta@example.com']) {
      for (const input of [members('a,b'), file('a.sql', 'GRANT USE SHARE ON METASTORE TO g')]) {
        await expect(importFiles(await operatorOf(store, name), [input])).rejects.toMatchObject({
          code: 'PERMISSION_DENIED',
        });
      }
    }
  });

  test('a stale preview is a conflict', async () => {
    const { load, sql } = await installation();
    const { revision } = await load([members('a,b')], { dryRun: true });
    await sql('CREATE GROUP b');
    await expect(load([members('a,b')], { expectRevision: revision })).rejects.toMatchObject({ code: 'CONFLICT' });
  });
});

test('scripts and tables take effect in their order', async () => {
  const { load, allGrants, object } = await installation();
  await load([
    file('before.sql', 'CREATE CATALOG c; CREATE GROUP g'),
    grants('g,SELECT,TABLE,c.s.t'),
    file('after.sql', 'GRANT MODIFY ON TABLE c.s.t TO g'),
  ]);
  expect(await allGrants()).toEqual(['MODIFY c.s.t g', 'SELECT c.s.t g', 'USE CATALOG main account users']);
  expect((await object('CATALOG', 'c'))?.ownerId).not.toBeNull();
});

test('a script of nothing but grants is read as a table is', async () => {
  const { load, allGrants, object } = await installation();
  const script = file(
    'grants.sql',
    `USE CATALOG C; GRANT SELECT ON TABLE s.\`a-b\` TO \`data team\`; GRANT EXTERNAL USE SCHEMA ON SCHEMA s TO g;
     GRANT SELECT ON SHARE sales TO RECIPIENT acme`,
  );
  await load([script]);
  expect(await allGrants()).toEqual([
    'EXTERNAL USE SCHEMA c.s g',
    'SELECT c.s.a-b data team',
    'SELECT sales acme',
    'USE CATALOG main account users',
  ]);
  expect((await object('CATALOG', 'c'))?.ownerId).toBeNull();
  expect((await load([script])).changeCount).toBe(0);
});

test('a grant with an end keeps it, and one that has ended is left out', async () => {
  const { load, store, object } = await installation();
  const rows = ['g,BROWSE,CATALOG,c,2999-01-01T00:00:00Z', 'g,USE CATALOG,CATALOG,c,2001-01-01T00:00:00Z'];
  await load([table('Principal,ActionType,ObjectType,ObjectKey,Until', ...rows)]);
  const { id } = (await object('CATALOG', 'c'))!;
  expect(await store.read((state) => state.grantsOn(id))).toMatchObject([
    { privilege: 'BROWSE', expiresAt: Date.UTC(2999, 0) },
  ]);
});

describe('progress', () => {
  const files = [grants('g,SELECT,TABLE,c.s.t'), members('g,ann@example.com')];

  test('goes through the stages in order', async () => {
    const { load } = await installation();
    const stages = new Set();
    await load(files, { onProgress: ({ stage }) => stages.add(stage) });
    expect([...stages]).toEqual(['reading', 'planning', 'comparing', 'saving']);
  });

  test.each(['reading', 'planning', 'comparing', 'saving'])('cancelling while %s saves nothing', async (when) => {
    const { load, store } = await installation();
    const stopper = new AbortController();
    const onProgress = ({ stage }: { stage: string }) => stage === when && stopper.abort();
    await expect(load(files, { signal: stopper.signal, onProgress })).rejects.toMatchObject({ name: 'AbortError' });
    expect(await store.db.membership.count()).toBe(0);
    expect((await load(files)).revision).toBe(2);
  });
});
