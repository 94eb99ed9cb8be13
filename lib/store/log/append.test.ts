import { expect, it } from 'vitest';
import { addObject, addPrincipal, openBareStore, SETUP } from '../testing/facts';
import { RevisionHash } from './hash';

it('chains each revision to the one before, over every column', async () => {
  const { store } = await openBareStore();
  for (const name of ['a', 'b'])
    await store.write({ ...SETUP, reason: name }, (draft) => addObject(draft, 'CATALOG', name));
  async function brokenRevisions() {
    const revisions = await store.db.revision.findMany({
      orderBy: { id: 'asc' },
      include: { changes: { orderBy: { position: 'asc' } } },
    });
    return revisions.flatMap((revision, index) => {
      const hash = new RevisionHash(revisions[index - 1]?.hash ?? '', revision);
      for (const change of revision.changes) hash.add(change);
      return hash.finish() === revision.hash ? [] : [revision.id];
    });
  }
  expect(await brokenRevisions()).toEqual([]);
  await store.transaction((tx) => tx.change.updateMany({ where: { revisionId: 3 }, data: { objectName: 'z' } }));
  expect(await brokenRevisions()).toEqual([3]);
  await store.transaction((tx) => tx.revision.updateMany({ where: { id: 1 }, data: { hash: 'forged' } }));
  expect(await brokenRevisions()).toEqual([1, 2, 3]);
});

it('keeps who, why and the names of the time, which outlive their subjects', async () => {
  const { store } = await openBareStore({ clock: () => 1_800_000_000_000 });
  const { result: facts } = await store.write(SETUP, (draft) => {
    const ann = addPrincipal(draft, 'ann@example.com');
    const shop = addObject(draft, 'CATALOG', 'shop');
    const sales = addObject(draft, 'SCHEMA', 'sales', { parentId: shop.id, ownerId: ann.id });
    const fields = { securableId: sales.id, granteeId: ann.id, privilege: 'SELECT', expiresAt: null, requestId: null };
    return {
      ann,
      sales,
      grant: draft.add('grant', fields),
      member: draft.add('membership', { groupId: 2, memberId: ann.id }),
    };
  });
  const { ann, sales } = facts;
  await store.write({ principalId: ann.id, door: 'api', reason: 'Leaving', requestId: 'r1' }, (draft) => {
    draft.remove('grant', [facts.grant]);
    draft.remove('membership', [facts.member]);
    draft.remove('securable', [sales]);
    draft.remove('principal', [ann]);
  });
  const revision = await store.db.revision.findUnique({
    where: { id: 3 },
    include: { changes: { orderBy: { position: 'asc' } } },
  });
  expect(revision).toMatchObject({
    at: 1_800_000_000_000n,
    actorName: 'ann@example.com',
    door: 'api',
    reason: 'Leaving',
    requestId: 'r1',
    changes: [
      {
        type: 'grant',
        after: null,
        securableId: sales.id,
        objectKind: 'SCHEMA',
        objectName: 'shop.sales',
        principalId: ann.id,
      },
      { type: 'membership', securableId: null, principalId: ann.id, otherPrincipalId: 2 },
      { type: 'securable', objectName: 'shop.sales', principalId: null, otherPrincipalId: ann.id },
      { type: 'principal', principalId: ann.id },
    ],
  });
  expect(JSON.parse(revision.changes[0].names)).toEqual({ [sales.id]: 'shop.sales', [ann.id]: 'ann@example.com' });
});

it('never dates a revision before the one that it follows', async () => {
  let now = 5000;
  const { store } = await openBareStore({ clock: () => now });
  now = 4000;
  await store.write(SETUP, (draft) => addObject(draft, 'CATALOG', 'a'));
  expect((await store.db.revision.findUnique({ where: { id: 2 } })).at).toBe(5000n);
});
