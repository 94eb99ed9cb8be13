import { expect, it } from 'vitest';
import type { Caller } from '@/lib/gate/gate';
import { DAY } from '@/lib/time';
import { ADMIN, ANN, installation } from './testing';
import { createToken, holderOf, listTokens, revokeToken } from './tokens';

const DENIED = { code: 'PERMISSION_DENIED' };
const make = (caller: Caller, principal?: string) => createToken(caller, { principal, label: 'CI', days: 1 });

it('is kept as a hash, and works until it expires or is revoked', async () => {
  const { store, as, clock } = await installation();
  const ann = await as(ANN);
  const kept = await make(ann);
  clock.now++;
  const revoked = await make(ann);
  expect((await store.db.apiToken.findMany()).flatMap(Object.values).join()).not.toContain(kept.token);
  await revokeToken(ann, revoked.id);
  expect(await holderOf(store, kept.token)).toBe(ann.principalId);
  expect(await holderOf(store, revoked.token)).toBeNull();
  clock.now = kept.expiresAt;
  expect(await holderOf(store, kept.token)).toBeNull();
  expect((await listTokens(ann, { limit: 9 })).items).toMatchObject([
    { status: 'revoked' },
    { status: 'expired', principal: ANN, createdBy: ANN, createdAt: kept.expiresAt - DAY },
  ]);
});

it('is made for oneself, by an account admin for a service principal, and by the operator for either', async () => {
  const { as, run, operator } = await installation();
  await run({ type: 'createPrincipal', kind: 'SERVICE PRINCIPAL', name: 'etl' });
  const [admin, ann] = [await as(ADMIN), await as(ANN)];
  await expect(make(admin, ANN)).rejects.toMatchObject(DENIED);
  await expect(make(ann, ADMIN)).rejects.toMatchObject(DENIED);
  await expect(make(ann, 'etl')).rejects.toMatchObject(DENIED);
  await expect(make(operator, 'account users')).rejects.toThrow('a group cannot hold a token');
  await Promise.all([make(ann, ANN), make(admin, 'etl'), make(operator, ANN)]);
  const { items } = await listTokens(admin, { everyone: true, limit: 9 });
  expect(items.map(({ principal }) => principal).sort()).toEqual([ANN, ANN, 'etl']);
});

it('is listed and revoked by its holder and by account admins alone', async () => {
  const { store, as } = await installation();
  const [admin, ann] = [await as(ADMIN), await as(ANN)];
  const [admins, anns] = [await make(admin), await make(ann)];
  await expect(listTokens(ann, { principal: ADMIN, limit: 9 })).rejects.toMatchObject(DENIED);
  await expect(listTokens(ann, { everyone: true, limit: 9 })).rejects.toMatchObject(DENIED);
  expect((await listTokens(ann, { cursor: admins.id, limit: 9 })).items.map(({ id }) => id)).not.toContain(admins.id);
  await expect(revokeToken(ann, admins.id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await revokeToken(admin, anns.id);
  expect([await holderOf(store, admins.token), await holderOf(store, anns.token)]).toEqual([admin.principalId, null]);
});

it('is listed in pages', async () => {
  const ann = await (await installation()).as(ANN);
  const made = await Promise.all([make(ann), make(ann), make(ann)]);
  const first = await listTokens(ann, { limit: 2 });
  const second = await listTokens(ann, { limit: 2, cursor: first.next });
  expect([...first.items, ...second.items].map(({ id }) => id).sort()).toEqual(made.map(({ id }) => id).sort());
  expect(second.next).toBeNull();
});
