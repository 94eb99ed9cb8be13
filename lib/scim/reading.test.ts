import { expect, test, vi } from 'vitest';
import { ADMIN, ANA, BOB } from '@/lib/access/testing';
import { State } from '@/lib/evaluator/state/state';
import { providerAfter, SITE } from './testing';

const TEAM = `CREATE GROUP team; ALTER GROUP team ADD USER \`${ANA}\`, USER \`${BOB}\`;`;

test('filters follow the standard, and an eq on a name or id looks at nobody else', async () => {
  const { send, search, idOf } = await providerAfter(`${TEAM} CREATE GROUP \`Team\`; CREATE GROUP \`corp\\ops\``);
  const ana = await idOf(ANA);
  await send('PUT', `Users/${ana}`, { userName: ANA, displayName: 'Ána Lima', externalId: 'Ext-1' });
  const scans = vi.spyOn(State.prototype, 'sortedPrincipals');
  for (const filter of [
    'USERNAME Eq "Ana@Example.com"',
    `id eq "${ana}"`,
    'externalId eq "Ext-1"',
    'displayName eq "\\u00e1na lima"',
    `emails[type eq "work"].value eq "${ANA}"`,
    `urn:ietf:params:scim:schemas:core:2.0:User:userName eq "${ANA}" or id eq "${ana}"`,
  ]) {
    expect(await search('Users', filter), filter).toEqual([ANA]);
  }
  expect(await search('Users', 'externalId eq "ext-1"')).toEqual([]);
  expect(await search('Users', 'externalId eq "\\u0000"')).toEqual([]);
  expect(await search('Users', 'userName eq "team"')).toEqual([]);
  expect(await search('Groups', 'displayName eq "Team"')).toEqual(['Team']);
  expect(await search('Groups', 'displayName eq "corp\\\\ops"')).toEqual(['corp\\ops']);
  expect(scans).not.toHaveBeenCalled();
  scans.mockRestore();

  expect(await search('Users', 'userName sw "A" and active eq true')).toEqual([ADMIN, ANA]);
  expect(await search('Users', 'not (externalId pr)')).toEqual([ADMIN, BOB]);
  expect(await search('Users', `id eq "${ana}" or userName co "bob"`)).toEqual([ANA, BOB]);
  expect(await search('Groups', `members[value eq "${ana}"]`)).toEqual(['team']);
  expect(await search('Groups', `members eq "${ana}"`)).toEqual(['team']);
  for (const filter of ['userName is "a"', `userName eq "${'\n'.repeat(100)}`, '('.repeat(5000)]) {
    const { body } = await send('GET', `Users?${new URLSearchParams({ filter })}`);
    expect(body).toMatchObject({ status: '400', scimType: 'invalidFilter' });
  }
});

test('pages echo their start, sort, and hold the attributes asked for', async () => {
  const { get, idOf } = await providerAfter(TEAM);
  expect(await get('Users?startIndex=2&count=1')).toMatchObject({
    totalResults: 3,
    startIndex: 2,
    itemsPerPage: 1,
    Resources: [{ userName: ANA }],
  });
  expect(await get('Users?startIndex=4&count=10000')).toMatchObject({ startIndex: 4, Resources: [] });
  expect(await get('Users?startIndex=0&count=-1')).toMatchObject({ totalResults: 3, startIndex: 1, Resources: [] });
  expect(
    (await get('Users?sortBy=displayName&sortOrder=descending&count=1&attributes=emails.value')).Resources,
  ).toEqual([
    { schemas: ['urn:ietf:params:scim:schemas:core:2.0:User'], id: await idOf(BOB), emails: [{ value: BOB }] },
  ]);
  expect(Object.keys(await get(`Groups/${await idOf('team')}?excludedAttributes=members,id`))).toEqual([
    'schemas',
    'id',
    'displayName',
    'meta',
  ]);
  expect(await get('Users?sortBy=groups')).toMatchObject({ status: '400' });
  expect(await get(`Users/${await idOf('team')}`)).toMatchObject({ status: '404' });
});

test('someone without rights sees only their own memberships, even through a filter, and changes nothing', async () => {
  const { send, get, search, idOf } = await providerAfter(TEAM);
  const [team, bob] = [await idOf('team'), await idOf(BOB)];
  expect((await get('Me', ANA)).groups).toEqual([{ value: team, display: 'team', $ref: `Groups/${team}` }]);
  expect(await get(`Groups/${team}`, ANA)).not.toHaveProperty('members');
  expect(await search('Users', 'groups.display eq "team"', ANA)).toEqual([ANA]);
  expect(await search('Users', 'roles pr', ANA)).toEqual([]);
  expect(await search('Groups', `members.value eq "${bob}"`, ANA)).toEqual([]);
  const body = { userName: BOB, Operations: [{ op: 'add', path: 'displayName', value: 'B' }] };
  for (const method of ['POST', 'PUT', 'PATCH', 'DELETE']) {
    expect((await send(method, method === 'POST' ? 'Users' : `Users/${bob}`, body, { as: ANA })).status).toBe(403);
  }
});

test('Me names the workspace, and both paths describe the service', async () => {
  const { send, get, store } = await providerAfter('CREATE WORKSPACE dev; CREATE SERVICE PRINCIPAL etl');
  const dev = await store.read((state) => String(state.workspaces.values().find(({ name }) => name === 'dev')?.id));
  const orgId = async (headers = {}) =>
    (await send('GET', 'Me', undefined, { headers })).headers.get('x-databricks-org-id');
  expect([await orgId(), await orgId({ 'x-databricks-workspace-id': dev })]).toEqual(['0', dev]);
  expect(await get('Me', 'etl')).toMatchObject({ userName: 'etl', applicationId: 'etl' });

  const root = '/api/2.0/accounts/any/scim/v2';
  const config = await send('GET', 'ServiceProviderConfig', undefined, { root });
  expect(config.headers.get('content-type')).toBe('application/scim+json');
  expect(config.body).toMatchObject({
    patch: { supported: true },
    meta: { location: `${SITE}${root}/ServiceProviderConfig` },
  });
  for (const { schema, name } of (await get('ResourceTypes')).Resources) {
    expect(await get(`Schemas/${encodeURIComponent(schema)}`)).toMatchObject({ name });
  }
  expect((await get('Schemas')).totalResults).toBe(3);
  expect((await send('POST', 'Bulk', {})).status).toBe(501);
});
