import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB } from '@/lib/access/testing';
import { createToken, holderOf } from '@/lib/auth/tokens';
import { revert, revertInput } from '@/lib/revert/revert';
import { providerAfter, ROOT, SITE } from './testing';

const CAT = 'cat@example.com';

test('a user is created, patched, replaced and deleted', async () => {
  const { send, get, patch, principal, store } = await providerAfter();
  const made = await send('POST', 'Users', {
    userName: 'Cat@Example.com',
    externalId: 'e1',
    active: true,
    name: { givenName: 'Cat', familyName: 'Ng', formatted: 'Cat Ng' },
    password: 'dropped',
    groups: [],
    'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User': { department: 'Sales' },
  });
  const path = `Users/${made.body.id}`;
  expect([made.status, made.headers.get('location')]).toEqual([201, `${SITE}${ROOT}/${path}`]);
  expect(made.body).toMatchObject({ userName: CAT, externalId: 'e1', name: { givenName: 'Cat', familyName: 'Ng' } });
  expect(await get(path)).toEqual(made.body);
  expect((await send('POST', 'Users', { userName: CAT })).body).toMatchObject({
    status: '409',
    scimType: 'uniqueness',
  });
  for (const bad of [{}, [], { userName: 'cat' }, { userName: 'd@example.com', active: 'maybe' }]) {
    expect((await send('POST', 'Users', bad)).body).toMatchObject({ status: '400', scimType: 'invalidValue' });
  }

  await patch(
    path,
    { op: 'Replace', path: 'emails[type eq "work"].value', value: 'other@example.com' },
    { op: 'Add', value: { 'name.familyName': 'Wu', displayName: 'Cat Wu' } },
    { op: 'add', path: 'roles', value: [{ value: 'account_admin' }] },
    { op: 'replace', path: 'active', value: false },
  );
  expect(await get(path)).toMatchObject({
    userName: CAT,
    displayName: 'Cat Wu',
    name: { givenName: 'Cat', familyName: 'Wu' },
  });
  await send('PUT', path, { userName: CAT, name: { givenName: 'C' }, roles: [] });
  const replaced = await get(path);
  expect([replaced.name, replaced.externalId, replaced.displayName]).toEqual([{ givenName: 'C' }, undefined, CAT]);
  expect(await principal(CAT)).toMatchObject({ active: false, accountAdmin: true });
  expect((await patch(path, { op: 'remove', path: 'roles[value eq "account_admin"].value' })).status).toBe(400);
  await patch(path, { op: 'remove', path: 'roles[value eq "account_admin"]' });
  expect(await principal(CAT)).toMatchObject({ accountAdmin: false });

  expect((await send('DELETE', path)).status).toBe(204);
  expect([await principal(CAT), await store.db.scimProfile.count()]).toEqual([undefined, 0]);
});

test("each provider's way of deactivating shuts the user out at once", async () => {
  const { send, patch, idOf } = await providerAfter();
  const path = `Users/${await idOf(ANA)}`;
  const statusOfAna = async () => (await send('GET', 'Me', undefined, { as: ANA })).status;
  for (const operation of [
    { op: 'Replace', path: 'active', value: 'False' },
    { op: 'replace', value: { active: false } },
    { op: 'replace', path: 'active', value: [{ value: 'false' }] },
    { OP: 'ADD', Path: 'urn:ietf:params:scim:schemas:core:2.0:User:Active', Value: false },
  ]) {
    expect((await patch(path, operation)).body.active).toBe(false);
    expect(await statusOfAna()).toBe(401);
    await patch(path, { op: 'Replace', path: 'active', value: 'True' });
    expect(await statusOfAna()).toBe(200);
  }

  const clash = await send('PUT', path, { userName: BOB, active: false });
  expect(clash.body).toMatchObject({ status: '409', detail: expect.stringContaining('is deactivated') });
  expect(await statusOfAna()).toBe(401);
  const last = await patch(`Users/${await idOf(ADMIN)}`, { op: 'replace', value: { active: false } });
  expect(last.body.detail).toBe('This would leave no active account admin.');
});

test('members are added, removed and replaced, all or nothing', async () => {
  const { send, get, patch, idOf } = await providerAfter();
  const [ana, bob] = [{ value: await idOf(ANA) }, { value: await idOf(BOB) }];
  const { id } = (await send('POST', 'Groups', { displayName: 'team', members: [ana] })).body;
  const path = `Groups/${id}`;
  const members = async () => ((await get(path)).members ?? []).map(({ display }: { display: string }) => display);
  const steps: [object, string[]][] = [
    [{ op: 'Add', path: 'members', value: [ana, { ...bob, $ref: null }] }, [ANA, BOB]],
    [{ op: 'remove', path: 'members', value: [] }, [ANA, BOB]],
    [{ op: 'Remove', path: 'members', value: [ana, { value: '99999' }] }, [BOB]],
    [{ op: 'add', value: { members: [ana] } }, [ANA, BOB]],
    [{ op: 'remove', path: `members[value eq "${bob.value}"]` }, [ANA]],
    [{ op: 'replace', path: 'members', value: [bob] }, [BOB]],
    [{ op: 'replace', value: { id, displayName: 'crew' } }, [BOB]],
    [{ op: 'remove', path: 'members[display sw "BOB"]' }, []],
    [{ op: 'add', path: 'members', value: ana }, [ANA]],
    [{ op: 'remove', path: 'members' }, []],
  ];
  for (const [operation, expected] of steps) {
    expect((await patch(path, operation)).status).toBe(204);
    expect(await members(), JSON.stringify(operation)).toEqual(expected);
  }
  for (const bad of [
    { op: 'add', path: 'members', value: [{ value: '99999' }] },
    { op: 'add', path: 'members', value: [{ value: id }] },
    { op: 'remove', path: 'members[value eq "1"].value' },
    { op: 'remove', path: 'displayName' },
    { op: 'remove' },
    { op: 'move', path: 'members' },
  ]) {
    expect((await patch(path, { op: 'add', value: { members: [ana], externalId: 'x' } }, bad)).status).toBe(400);
  }
  expect(await get(`${path}?excludedAttributes=meta`)).toEqual({ schemas: expect.any(Array), id, displayName: 'crew' });
  await send('PUT', path, { displayName: 'crew', members: [bob] });
  expect(await members()).toEqual([BOB]);
  await send('PUT', path, { displayName: 'crew' });
  expect(await members()).toEqual([]);
});

test('a deleted owner is deactivated, raises a finding, looks gone, and can come back', async () => {
  const { send, get, search, principal, idOf, ask, caller, store } = await providerAfter(
    `CREATE CATALOG shop; ALTER CATALOG shop OWNER TO \`${ANA}\`; ALTER USER \`${ANA}\` SET ACCOUNT ADMIN;
    CREATE GROUP team; ALTER GROUP team ADD USER \`${ANA}\`; CREATE CATALOG lab; ALTER CATALOG lab OWNER TO team`,
  );
  const id = await idOf(ANA);
  const { token } = await createToken(await caller(ANA), { label: 'laptop', days: 1 });
  expect((await send('DELETE', `Users/${id}`)).status).toBe(204);
  expect(await principal(ANA)).toMatchObject({ active: false });
  expect(JSON.stringify(await ask(ADMIN, 'findings', {}))).toMatch(
    /ana@example\.com[^"]* but is deactivated, and can no longer/,
  );
  for (const method of ['GET', 'DELETE']) expect((await send(method, `Users/${id}`)).status).toBe(404);
  expect(await search('Users', `userName eq "${ANA}"`)).toEqual([]);
  expect((await get('Users')).totalResults).toBe(2);

  expect(await send('POST', 'Users', { userName: ANA })).toMatchObject({ status: 201, body: { id, active: true } });
  expect(Object.keys(await get(`Users/${id}?attributes=groups,roles`))).toEqual(['schemas', 'id']);
  expect(await holderOf(store, token)).toBeNull();
  expect((await send('DELETE', `Groups/${await idOf('team')}`)).body).toMatchObject({
    status: '409',
    detail: expect.stringContaining('owns objects'),
  });
});

test('a new userName keeps the id, and can be reverted', async () => {
  const { patch, idOf, run, caller } = await providerAfter();
  const id = await idOf(ANA);
  await patch(`Users/${id}`, { op: 'Replace', path: 'userName', value: 'Cat@example.com' });
  expect(await idOf(CAT)).toBe(id);
  await expect(run({ type: 'renameUser', name: CAT, to: ANA }, BOB)).rejects.toMatchObject({
    code: 'PERMISSION_DENIED',
  });
  const { revision } = await run([
    { type: 'renameUser', name: CAT, to: ANA },
    { type: 'renameUser', name: BOB, to: CAT },
  ]);
  await revert(await caller(), revertInput.parse({ revision }));
  expect(await idOf(CAT)).toBe(id);
});

test('a service principal is named by its application id, which stays', async () => {
  const { send, patch, search, idOf } = await providerAfter('CREATE GROUP jobs');
  const { body } = await send('POST', 'ServicePrincipals', {
    displayName: 'Loader',
    groups: [{ value: await idOf('jobs') }],
  });
  expect(body).toMatchObject({ applicationId: expect.stringMatching(/^[\da-f-]{36}$/), groups: [{ display: 'jobs' }] });
  expect(await search('ServicePrincipals', `applicationId eq "${body.applicationId}"`)).toEqual(['Loader']);
  const renamed = await patch(`ServicePrincipals/${body.id}`, { op: 'replace', path: 'applicationId', value: 'x' });
  expect(renamed.body).toMatchObject({ status: '400', scimType: 'mutability' });
});
