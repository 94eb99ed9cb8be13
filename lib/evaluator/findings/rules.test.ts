import { describe, expect, test } from 'vitest';
import { requirePrincipal } from '../names';
import { extentOf, isWorse } from './extent';
import { company } from './testing';

const enter = (who) => `GRANT USE CATALOG ON CATALOG c TO ${who}; GRANT USE SCHEMA ON SCHEMA c.s TO ${who};`;
const ALL = '`account users`';
const idsOf = ({ fixes }) => fixes.map(({ id }) => id);

describe('a grant that does nothing', () => {
  test('names what is lacking, and adds it for as long as the grant lasts', async () => {
    const { reasons, found, apply } = await company(`GRANT SELECT ON TABLE c.s.t TO ana UNTIL '2031-01-01'`);
    expect(reasons('dormant-grant')).toEqual([
      'ana has SELECT on table c.s.t, but cannot use it without USE CATALOG on catalog c and USE SCHEMA on schema c.s.',
    ]);
    const [finding] = found('dormant-grant');
    expect(idsOf(finding)).toEqual(['grant', 'remove']);
    expect(finding.fixes[0].commands.map(({ until }) => until)).toEqual([Date.UTC(2031, 0), Date.UTC(2031, 0)]);
    await apply(finding.fixes[0]);
    expect(found('dormant-grant')).toEqual([]);
  });

  test("a group's grant works once one member holds every USE privilege", async () => {
    const { reasons, run } = await company(`GRANT SELECT ON TABLE c.s.t TO team;
      ALTER GROUP team ADD USER ana; ALTER GROUP team ADD USER bob; GRANT USE CATALOG ON CATALOG c TO ana;
      GRANT USE SCHEMA ON SCHEMA c.s TO bob`);
    expect(reasons('dormant-grant')).toContainEqual(expect.stringMatching(/^team .* nobody in the group can use it/));
    await run('GRANT USE CATALOG ON CATALOG c TO bob');
    expect(reasons('dormant-grant')).toEqual([]);
  });

  test('who may enter one schema says nothing of another, however many there are', async () => {
    const schemas = Array.from({ length: 50 }, (_, at) => `c.s${10 + at}`);
    const isOpen = (at: number) => at % 3 === 0;
    const { found } = await company(`ALTER GROUP team ADD USER ana; GRANT USE CATALOG ON CATALOG c TO ana;
      ${schemas
        .map(
          (name, at) => `CREATE SCHEMA ${name}; GRANT SELECT ON SCHEMA ${name} TO team;
            GRANT USE SCHEMA ON SCHEMA ${name} TO ${isOpen(at) ? 'ana' : 'bob'}`,
        )
        .join(';')}`);
    const ofTeam = found('dormant-grant').filter(({ principal }) => principal.name === 'team');
    expect(ofTeam.map(({ object }) => `c.${object.name}`)).toEqual(schemas.filter((_, at) => !isOpen(at)));
  });

  test('nothing is claimed of a group that holds one whose members were never imported', async () => {
    const { state, write, found } = await company(`CREATE GROUP inner_team; ALTER GROUP team ADD GROUP inner_team;
      GRANT SELECT ON TABLE c.s.t TO team; GRANT SELECT ON TABLE c.s.t TO ana; GRANT USE CATALOG ON CATALOG c TO team`);
    await write((draft) => draft.edit('principal', requirePrincipal(state, 'inner_team'), { membersUnknown: true }));
    expect(found('dormant-grant')).toMatchObject([
      { principal: { name: 'ana@x.io' }, caveats: [{ code: 'UNKNOWN_MEMBERS' }] },
    ]);
  });

  test("a deactivated member's view keeps a group's grant in use", async () => {
    const { found } = await company(`CREATE VIEW c.s.v AS SELECT * FROM c.s.t; ALTER VIEW c.s.v OWNER TO ana;
      ALTER GROUP team ADD USER ana; GRANT SELECT ON TABLE c.s.t TO team; GRANT USE CATALOG ON CATALOG c TO ${ALL};
      GRANT USE SCHEMA ON SCHEMA c.s TO ana; ALTER USER ana DEACTIVATE`);
    expect(found('dormant-grant')).toEqual([]);
  });

  test('what a catalog passes down takes USE SCHEMA on some schema; BROWSE and MANAGE take nothing', async () => {
    const { reasons, run } = await company(
      'GRANT USE CATALOG, SELECT ON CATALOG c TO ana; GRANT BROWSE, MANAGE ON CATALOG c TO bob',
    );
    expect(reasons('dormant-grant')).toEqual([
      'ana has SELECT on catalog c, but cannot use it without USE SCHEMA on catalog c.',
    ]);
    await run('GRANT USE SCHEMA ON SCHEMA c.s TO ana');
    expect(reasons('dormant-grant')).toEqual([]);
  });
});

describe('a redundant grant', () => {
  test.each([
    ['a wider object', 'GRANT SELECT ON SCHEMA c.s TO ana', 1],
    ['a group', 'ALTER GROUP team ADD USER ana; GRANT ALL PRIVILEGES ON CATALOG c TO team', 1],
    ['not one that ends sooner', `GRANT SELECT ON SCHEMA c.s TO ana UNTIL '2031-01-01'`, 0],
    ['not ownership', 'ALTER TABLE c.s.t OWNER TO ana', 0],
    [
      "not a workspace's group",
      'CREATE WORKSPACE w; ALTER GROUP _workspace_users_w ADD USER ana; GRANT SELECT ON CATALOG c TO _workspace_users_w',
      0,
    ],
  ])('covered by %s', async (_, script, count) => {
    const { found } = await company(`GRANT SELECT ON TABLE c.s.t TO ana; ${script}`);
    expect(found('redundant-grant').map(({ object }) => object.name)).toEqual(Array(count).fill('t'));
  });

  test('ALL PRIVILEGES covers no MANAGE, and MANAGE covers READ METADATA', async () => {
    const { reasons } = await company(`GRANT ALL PRIVILEGES ON CATALOG c TO ana; GRANT MANAGE ON SCHEMA c.s TO ana;
      GRANT READ METADATA ON TABLE c.s.t TO ana`);
    expect(reasons('redundant-grant')).toEqual([
      'ana has READ METADATA on table c.s.t, and gets as much from another grant, of MANAGE on schema c.s.',
    ]);
  });

  test('of two that cover each other only the newer is flagged, and its fix leaves the other', async () => {
    const { state, write, found, apply } = await company('GRANT SELECT ON TABLE c.s.t TO ana');
    const [{ id, ...older }] = state.grantsTo.at(requirePrincipal(state, 'ana@x.io').id);
    await write((draft) => draft.add('grant', { ...older, requestId: 'r1' }));
    expect(found('redundant-grant')).toHaveLength(1);
    await apply(found('redundant-grant')[0].fixes[0]);
    expect(state.grantsOn(older.securableId)).toEqual([{ id, ...older }]);
  });
});

describe('data open to everyone', () => {
  test('counts only what can really be used, and is worse with each table', async () => {
    const { reasons, run, found } = await company(`GRANT SELECT ON CATALOG c TO ${ALL}`);
    expect(reasons('open-data')).toEqual([]);
    await run(enter(ALL));
    expect(reasons('open-data')).toEqual([
      'account users has SELECT on catalog c, so every account can use SELECT on table c.s.t.',
    ]);
    const before = extentOf(found('open-data')[0]);
    await run('CREATE TABLE c.s.u (id INT)');
    const after = extentOf(found('open-data')[0]);
    expect([isWorse(after, before), isWorse(before, after)]).toEqual([true, false]);
  });

  test('takes in connections, files and ownership', async () => {
    const { found } =
      await company(`CREATE CONNECTION db TYPE postgresql; GRANT USE CONNECTION ON CONNECTION db TO ${ALL};
      CREATE STORAGE CREDENTIAL key; GRANT READ FILES ON STORAGE CREDENTIAL key TO ${ALL};
      ${enter(ALL)} ALTER TABLE c.s.t OWNER TO ${ALL}`);
    expect(found('open-data').map((finding) => [finding.object.name, finding.severity, ...idsOf(finding)])).toEqual([
      ['t', 'high', 'transfer'],
      ['db', 'high', 'remove'],
      ['key', 'high', 'remove'],
    ]);
  });
});

test('a broad grant is one on a catalog to an account, and can move to a group', async () => {
  const { found, apply, state } =
    await company(`GRANT MANAGE ON CATALOG c TO ana; GRANT ALL PRIVILEGES ON CATALOG c TO team;
    GRANT ALL PRIVILEGES ON SCHEMA c.s TO bob`);
  const findings = found('broad-grant');
  expect(findings).toMatchObject([{ principal: { name: 'ana@x.io' }, severity: 'medium' }]);
  await apply(findings[0].fixes[0], 'team');
  const grants = state.grantsOn(findings[0].object.id);
  expect(grants.map(({ granteeId, privilege }) => `${state.principal(granteeId).name} ${privilege}`)).toEqual([
    'team ALL PRIVILEGES',
    'team MANAGE',
  ]);
});

test('an imported MANAGE that ends can be removed, but not moved', async () => {
  const { found, write, state } = await company('GRANT MANAGE ON CATALOG c TO ana');
  const [grant] = state.grantsTo.at(requirePrincipal(state, 'ana@x.io').id);
  await write((draft) => draft.edit('grant', grant, { expiresAt: Date.UTC(2031, 0) }));
  expect(found('broad-grant').map(idsOf)).toEqual([['remove']]);
});

test("a deactivated account's grants and objects are each found once", async () => {
  const { reasons, found, apply } = await company(`GRANT MANAGE ON CATALOG c TO ana; ALTER TABLE c.s.t OWNER TO ana;
    ALTER USER ana DEACTIVATE`);
  expect(reasons('deactivated-grant')).toEqual([expect.stringMatching(/^ana has MANAGE on catalog c but is deact/)]);
  expect(reasons('deactivated-owner')).toEqual([expect.stringMatching(/^ana owns table c.s.t but is deactivated/)]);
  expect(found('broad-grant')).toEqual([]);
  await apply(found('deactivated-owner')[0].fixes[0], 'team');
  expect(found('deactivated-owner')).toEqual([]);
});

describe('a broken view', () => {
  const VIEW = 'CREATE SCHEMA c.r; CREATE VIEW c.r.v AS SELECT * FROM c.s.t;';

  test('offers what its owner lacks, but only to those who may know of the source', async () => {
    const { reasons, found, apply } =
      await company(`${VIEW} ALTER SCHEMA c.r OWNER TO ana; ALTER VIEW c.r.v OWNER TO ana;
      GRANT USE CATALOG ON CATALOG c TO ana`);
    expect(reasons('broken-view')).toEqual([
      'The view c.r.v runs with the rights of its owner, ana, and USE SCHEMA on schema c.s and SELECT on table c.s.t are missing.',
    ]);
    expect(reasons('broken-view', 'ana')).toEqual([expect.stringContaining('a source that you cannot see')]);
    expect(found('broken-view', 'ana').map(idsOf)).toEqual([['transfer', 'drop']]);
    await apply(found('broken-view')[0].fixes[0]);
    expect(found('broken-view')).toEqual([]);
  });

  test('can only be dropped once its source is gone, as can a routine', async () => {
    const { found } = await company(`${VIEW} CREATE FUNCTION c.r.f() RETURNS INT RETURN (SELECT max(id) FROM c.s.t);
      CREATE PROCEDURE c.r.p() SQL SECURITY INVOKER AS BEGIN SELECT * FROM c.s.t; END; DROP TABLE c.s.t`);
    expect(found('broken-view').map((finding) => [finding.object.name, ...idsOf(finding)])).toEqual([
      ['f', 'drop'],
      ['p', 'drop'],
      ['v', 'drop'],
    ]);
  });
});

test('a broken share is grave once it has a recipient, and names no hidden asset', async () => {
  const { reasons, found, run } = await company(`CREATE SHARE out; ALTER SHARE out ADD TABLE c.s.t;
    ALTER SHARE out OWNER TO ana`);
  expect(found('broken-share').map((finding) => [finding.severity, ...idsOf(finding)])).toEqual([
    ['low', 'grant', 'transfer', 'remove'],
  ]);
  expect(reasons('broken-share', 'ana')).toEqual([
    'The share out delivers only what its owner can read, and ana cannot read something that you cannot see.',
  ]);
  await run('CREATE RECIPIENT them; GRANT SELECT ON SHARE out TO RECIPIENT them');
  expect(found('broken-share')).toMatchObject([{ severity: 'high' }]);
});

describe('file privileges', () => {
  const LAKE = `CREATE STORAGE CREDENTIAL key;
    CREATE EXTERNAL LOCATION lake URL 's3://b/lake' WITH (STORAGE CREDENTIAL key);
    CREATE TABLE c.s.ext (id INT) LOCATION 's3://b/lake/ext';`;

  test('bypass a table until their holder can read and write the table itself', async () => {
    const { reasons, run } = await company(`${LAKE} ALTER GROUP team ADD USER ana;
      GRANT ALL PRIVILEGES ON EXTERNAL LOCATION lake TO team`);
    const said = (verbs) => [
      `team has ALL PRIVILEGES on external location lake, so ana can ${verbs} the files of table c.s.ext beyond what its grants allow.`,
    ];
    expect(reasons('file-bypass')).toEqual(said('read or write'));
    await run(`${enter('ana')} GRANT SELECT ON TABLE c.s.ext TO ana`);
    expect(reasons('file-bypass')).toEqual(said('write'));
    await run('GRANT MODIFY ON TABLE c.s.ext TO ana');
    expect(reasons('file-bypass')).toEqual([]);
  });

  test('on the credential reach volumes and managed locations too', async () => {
    const { found } = await company(`${LAKE} CREATE EXTERNAL VOLUME c.s.files LOCATION 's3://b/lake/files';
      CREATE SCHEMA c.m MANAGED LOCATION 's3://b/lake/m'; CREATE TABLE c.m.kept (id INT);
      GRANT READ FILES ON STORAGE CREDENTIAL key TO ana; GRANT WRITE FILES ON STORAGE CREDENTIAL key TO bob`);
    const names = found('file-bypass').map(({ stakes }) =>
      stakes.flatMap(({ objects }) => objects.map(({ name }) => name)),
    );
    expect(names).toEqual([['kept', 'ext', 'files']]);
  });

  test("are shown to the location's manager only for the tables whose metadata it reads", async () => {
    const { reasons, run } = await company(`${LAKE} CREATE TABLE c.s.secret (id INT) LOCATION 's3://b/lake/secret';
      GRANT READ FILES ON EXTERNAL LOCATION lake TO ana; GRANT MANAGE ON EXTERNAL LOCATION lake TO bob`);
    expect(reasons('file-bypass', 'bob')).toEqual([]);
    await run(`${enter('bob')} GRANT READ METADATA ON TABLE c.s.ext TO bob`);
    expect(reasons('file-bypass', 'bob')).toEqual([expect.stringMatching(/the files of table c.s.ext beyond/)]);
  });
});
