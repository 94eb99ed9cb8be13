import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { GET as discover } from '@/app/.well-known/databricks-config/route';
import { ADMIN, ANA, SHOP } from '@/lib/access/testing';
import { revert } from '@/lib/revert/revert';
import { metastoreUuid } from '../securable-type';
import { restAfter } from '../testing';

const BROWSED = `${SHOP} GRANT BROWSE ON CATALOG shop TO \`${ANA}\`;`;

async function withWorkspaces() {
  const rest = await restAfter(`${BROWSED} CREATE WORKSPACE dev; CREATE WORKSPACE prod;`);
  const [dev, prod] = await rest.store.read((state) =>
    state.workspaces
      .values()
      .map(({ id }) => id)
      .sort((a, b) => a - b),
  );
  return { ...rest, dev, prod };
}

test('both binding calls edit the same bindings', async () => {
  const { call, dev, prod } = await withWorkspaces();
  const [newer, older] = ['bindings/catalog/shop', 'workspace-bindings/catalogs/shop'];
  const readOnly = { workspace_id: dev, binding_type: 'BINDING_TYPE_READ_ONLY' };
  await call('PATCH', newer, { add: [{ workspace_id: dev }] });
  expect((await call('PATCH', newer, { add: [readOnly] })).body).toEqual({ bindings: [readOnly] });
  expect((await call('PATCH', older, { assign_workspaces: [dev, String(prod)] })).body).toEqual({
    workspaces: [dev, prod],
  });

  const { body: first } = await call('GET', `${newer}?max_results=1`);
  expect(first.bindings).toEqual([readOnly]);
  expect((await call('GET', `${newer}?page_token=${first.next_page_token}`)).body).toEqual({
    bindings: [{ workspace_id: prod, binding_type: 'BINDING_TYPE_READ_WRITE' }],
  });

  expect((await call('PATCH', newer, { remove: [readOnly], add: [{ workspace_id: 9999 }] })).status).toBe(400);
  expect((await call('PATCH', newer, { remove: [readOnly] }, ANA)).status).toBe(403);
  expect((await call('GET', 'bindings/schema/shop.sales')).status).toBe(400);
  await call('PATCH', older, { unassign_workspaces: [prod] });
  expect((await call('GET', older)).body).toEqual({ workspaces: [dev] });
});

test('there is one metastore, which every workspace has', async () => {
  const { call, dev, store } = await withWorkspaces();
  const id = metastoreUuid(store);
  expect(z.uuid().parse(id)).toBe(id);
  const path = `metastores/${id}`;
  const { body: summary } = await call('GET', 'metastore_summary');
  expect(summary).toMatchObject({ metastore_id: id, name: 'metastore', owner: ADMIN });
  expect((await call('GET', 'metastores')).body).toEqual({ metastores: [summary] });
  expect((await call('GET', 'metastores/other')).status).toBe(404);

  const assigned = async (headers = {}) =>
    (await call('GET', 'current-metastore-assignment', undefined, ANA, headers)).body;
  expect(await assigned()).toEqual({ metastore_id: id, workspace_id: 0, default_catalog_name: 'main' });
  expect((await assigned({ 'x-databricks-org-id': String(dev) })).workspace_id).toBe(dev);
  const assignment = `workspaces/${dev}/metastore`;
  expect(await call('PUT', assignment, { metastore_id: id })).toEqual({ status: 200, body: {} });
  expect((await call('PUT', assignment, { metastore_id: 'other' })).status).toBe(404);
  expect((await call('PATCH', assignment, {}, ANA)).status).toBe(403);

  for (const [method, refused] of [
    ['POST', 'metastores'],
    ['DELETE', path],
    ['DELETE', assignment],
  ]) {
    expect((await call(method, refused, {})).body.message).toContain('exactly one metastore');
  }
  expect((await call('PATCH', path, { new_name: 'other', owner: ANA })).status).toBe(400);
  expect((await call('PATCH', path, { owner: ANA }, ANA)).status).toBe(403);
  await call('PATCH', path, { owner: ANA });
  expect((await call('GET', path)).body).toEqual({ ...summary, owner: ANA });
});

test('the discovery document names nothing of the server', async () => {
  expect(await discover().json()).toEqual({ workspace_id: '0' });
});

describe('tags', () => {
  test('are set, read, changed and removed on objects and columns', async () => {
    const { call } = await restAfter(BROWSED);
    for (const [entity_type, entity_name] of [
      ['schemas', 'shop.sales'],
      ['columns', 'shop.sales.orders.ID'],
    ]) {
      const tag = { entity_type, entity_name, tag_key: 'team/owner', tag_value: 'a' };
      const tags = `entity-tag-assignments/${entity_type}/${entity_name}/tags`;
      const one = `${tags}/team/owner`;
      const change = (mask: string) => call('PATCH', `${one}?update_mask=${mask}`, { tag_value: 'b' });
      expect((await change('tag_value')).status).toBe(404);
      expect((await call('POST', 'entity-tag-assignments', tag, ANA)).status).toBe(403);
      expect((await call('POST', 'entity-tag-assignments', tag)).body).toEqual(tag);
      expect((await call('POST', 'entity-tag-assignments', { ...tag, tag_value: 'c' })).status).toBe(409);
      expect((await change('value')).status).toBe(400);
      expect((await call('GET', tags)).body).toEqual({ tag_assignments: [tag] });
      await change('*');
      expect((await call('GET', `${tags}/team%2Fowner`)).body).toEqual({ ...tag, tag_value: 'b' });
      expect((await call('GET', 'entity-tag-assignments/tables/shop.sales.orders/tags')).body.tag_assignments).toEqual(
        [],
      );
      expect((await call('DELETE', one)).status).toBe(200);
      expect((await call('GET', one)).status).toBe(404);
    }
  });

  test("a policy's values change without losing who may assign it, and the change can be reverted", async () => {
    const { call, run, ask, caller, store } = await restAfter(BROWSED);
    const policies = '/api/2.1/tag-policies';
    const { body: created } = await call('POST', policies, { tag_key: 'tier', values: [{ name: 'gold' }] });
    await run(`GRANT ASSIGN ON GOVERNED TAG tier TO \`${ANA}\``);
    const values = [{ name: 'silver' }];
    expect((await call('PATCH', `${policies}/tier?update_mask=values`, { values }, ANA)).status).toBe(403);
    expect((await call('PATCH', `${policies}/tier?update_mask=description`, { values })).body).toEqual(created);
    await call('PATCH', `${policies}/tier?update_mask=description,values`, { values });
    expect((await call('GET', policies)).body).toEqual({ tag_policies: [{ ...created, values }] });
    expect((await ask(ADMIN, 'governedTags', {})).items[0].assigners).toEqual([{ kind: 'USER', name: ANA }]);
    const gold = { entity_type: 'catalogs', entity_name: 'shop', tag_key: 'tier', tag_value: 'gold' };
    expect((await call('POST', 'entity-tag-assignments', gold)).status).toBe(400);
    expect(JSON.stringify(await ask(ADMIN, 'activity', {}))).toContain(
      'Changed the allowed values of governed tag tier',
    );

    await revert(await caller(), { revision: await store.read((state) => state.revision) });
    expect((await call('GET', `${policies}/tier`)).body).toEqual(created);
    await call('DELETE', `${policies}/tier`);
    expect((await call('GET', `${policies}/tier`)).status).toBe(404);
  });
});
