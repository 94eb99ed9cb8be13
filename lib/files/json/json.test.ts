import { describe, expect, test } from 'vitest';
import { readFiles } from '../read-files';
import { ADMIN, file, grants, installation, json, resource, terraformState } from '../testing';

const ROBOT = '7c1f0a52-3b9e-4d61-9a0c-5e2d8f4b6a17';
const grant = (object: object, ...privileges: unknown[]) =>
  resource('databricks_grant', { principal: 'g', privileges, ...object });

describe('Terraform', () => {
  const root = {
    resources: [
      resource('databricks_grants', {
        catalog: 'C',
        grant: [
          { principal: 'g', privileges: ['USE_CATALOG', 'use schema'] },
          { principal: 'ann@example.com', privileges: ['BROWSE'] },
        ],
      }),
      resource('databricks_secret', { string_value: 'hush' }),
      { ...grant({ catalog: 'read_only' }, 'BROWSE'), mode: 'data' },
    ],
    child_modules: [
      {
        resources: [grant({ table: 'c.s.a`b' }, 'SELECT'), grant({ model: 'c.s.m' }, 'EXECUTE')],
        child_modules: [
          {
            resources: [
              grant({ foreign_connection: 'pg' }, 'USE_CONNECTION'),
              grant({ credential: 'k' }, 'MANAGE'),
              grant({ share: 'sales' }, 'SELECT'),
              grant({ metastore: ROBOT }, 'CREATE_CATALOG'),
            ],
          },
        ],
      },
    ],
  };
  const stale = { root_module: { resources: [grant({ catalog: 'gone' }, 'BROWSE')] } };

  test.each([
    ['Terraform state', { values: { root_module: root } }],
    ['Terraform plan', { planned_values: { root_module: root }, prior_state: { values: stale } }],
  ])('reads both resources in every module of a %s', async (title, content) => {
    const { load, allGrants, object, check } = await installation();
    const files = [json({ format_version: '1.0', ...content }, 'out.txt'), grants('g,USE SHARE,METASTORE,eu')];
    expect((await load(files)).files[0]).toMatchObject({ title, count: 7, unit: 'resource' });
    expect(await allGrants()).toEqual([
      'BROWSE c ann@example.com',
      'EXECUTE c.s.m g',
      'MANAGE k g',
      'SELECT c.s.a`b g',
      'SELECT sales g',
      'USE CATALOG c g',
      'USE CATALOG main account users',
      'USE CONNECTION pg g',
      'USE SCHEMA c g',
    ]);
    expect(await object('MODEL', 'c.s.m')).toBeDefined();
    expect(await object('SERVICE CREDENTIAL', 'k')).toBeDefined();
    expect((await check('g', 'CREATE CATALOG', 'METASTORE', '')).allowed).toBe(true);
    expect((await load(files)).changeCount).toBe(0);
  });
});

describe('SCIM', () => {
  const users = json({
    totalResults: 2,
    Resources: [
      { id: '1', userName: 'Ann@example.com', displayName: 'Ann Smith', groups: [{ value: '9', type: 'indirect' }] },
      { id: '2', userName: 'bob@example.com', active: false, groups: [{ value: '3', type: 'direct' }] },
    ],
  });
  const robots = json([{ id: '1', applicationId: ROBOT, displayName: 'Loader' }]);
  const groups = json({
    totalresults: 5,
    resources: [
      { id: '3', displayName: 'inner', members: [{ value: '1', display: 'Ann Smith', $ref: 'Users/1' }] },
      {
        id: '9',
        displayName: 'all@example.com',
        members: [{ value: '3' }, { value: '1', $ref: 'ServicePrincipals/1' }],
      },
      { id: '4', displayName: 'unlisted' },
    ],
  });

  test('members are found by id in any of the lists', async () => {
    const { load, whoCan, principal } = await installation();
    const files = [groups, grants('all@example.com,USE CATALOG,CATALOG,c'), users, robots];
    const report = await load(files);
    expect(await whoCan('USE CATALOG', 'CATALOG', 'c')).toEqual([ROBOT, 'ann@example.com']);
    expect(await principal('bob@example.com')).toMatchObject({ active: false });
    expect(report).toMatchObject({
      memberships: { added: { total: 4 } },
      groupsWithUnknownMembers: { items: ['unlisted'] },
      skipped: { items: [expect.stringContaining('3 of its list')] },
    });
    expect((await load(files)).changeCount).toBe(0);
  });

  test('a list deactivates anyone but an account admin, and brings nobody back', async () => {
    const { load, principal } = await installation();
    const list = (active: boolean) => json([ADMIN, 'ann@example.com'].map((userName) => ({ userName, active })));
    await load([list(true)]);
    expect((await load([list(false)])).losses).toMatchObject([{ what: 'active account', name: 'ann@example.com' }]);
    expect((await load([list(true)])).changeCount).toBe(0);
    expect(await principal(ADMIN)).toMatchObject({ active: true });
  });
});

test.each([
  [terraformState(grant({}, 'SELECT')), 'databricks_grant.this: Its object'],
  [terraformState(grant({ table: 'c.s.t' }, null)), 'privileges.0: This is not known until'],
  [terraformState(grant({ table: 'c.s.t', principal: undefined }, 'SELECT')), 'principal: This is not known until'],
  [terraformState(grant({ table: 'c.s.t', catalog: 'c' }, 'SELECT')), 'both catalog and table'],
  [json({ version: 4, terraform_version: '1.9.0', resources: [] }), 'terraform show -json'],
  [json([{ displayName: 'g', members: [{ value: '1', display: 'Ann Smith', $ref: 'Users/1' }] }]), "who 'Ann Smith'"],
  [json([{ displayName: 'g', members: [{ value: '1', display: 'Ann Smith' }] }]), "who 'Ann Smith'"],
  [json([{ displayName: 'Ann Smith', active: true, emails: [] }]), 'needs a userName'],
  [json([{ userName: 'a\ud800@example.com' }]), 'cannot be stored'],
  [json({ grants: [] }), 'neither a SCIM list'],
  [file('a.json', '{"format_version": hush'), 'not valid JSON'],
])('refuses JSON, naming the cause (%#)', async (input, cause) => {
  const error = await readFiles([input]).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'INVALID', message: expect.stringContaining(cause) });
  expect(error.message).not.toContain('hush');
});
