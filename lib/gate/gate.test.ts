import { expect, it, vi } from 'vitest';
import { fail } from '@/lib/evaluator/errors';
import { addObject, addPrincipal, openBareStore, SETUP } from '@/lib/store/testing/facts';
import { read, write, type Caller } from './gate';

async function withCaller() {
  const { store, reopen } = await openBareStore();
  const { result: ann } = await store.write(SETUP, (draft) => addPrincipal(draft, 'ann@example.com'));
  const caller: Caller = { store, principalId: ann.id, door: 'api', address: '192.0.2.7' };
  return { store, reopen, ann, caller };
}

it.each(['deactivated', 'dropped'])('refuses a principal that another process has just %s', async (how) => {
  const { reopen, ann, caller } = await withCaller();
  expect(await read(caller, ({ state }) => state.revision)).toBe(2);
  const other = await reopen();
  await other.write(SETUP, (draft) =>
    how === 'dropped' ? draft.remove('principal', [ann]) : draft.edit('principal', ann, { active: false }),
  );
  await expect(read(caller, () => null)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  await expect(write(caller, () => null)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

it('logs the caller, the door and the reason', async () => {
  const { store, caller } = await withCaller();
  const { revision } = await write(caller, (draft) => addObject(draft, 'CATALOG', 'a'), {
    reason: 'Why',
    requestId: 'r',
  });
  expect(await store.db.revision.findUnique({ where: { id: revision } })).toMatchObject({
    actorName: 'ann@example.com',
    door: 'api',
    reason: 'Why',
    requestId: 'r',
  });
});

it('opens no transaction for a write that changes nothing', async () => {
  const { store, caller } = await withCaller();
  const transaction = vi.spyOn(store, 'transaction');
  expect(await write(caller, () => null)).toMatchObject({ revision: 2, changes: [] });
  expect(transaction).not.toHaveBeenCalled();
  await write(caller, (draft) => addObject(draft, 'CATALOG', 'a'));
  expect(transaction).toHaveBeenCalledOnce();
});

it('records a refused write without a revision, and neither a preview nor a typo', async () => {
  const { store, caller } = await withCaller();
  const denied = () => fail('PERMISSION_DENIED', 'Not yours: \0');
  await expect(write(caller, denied, { dryRun: true })).rejects.toThrow('Not yours');
  await expect(write(caller, () => fail('SYNTAX', 'A typo.'))).rejects.toThrow('A typo.');
  await expect(write(caller, denied)).rejects.toThrow('Not yours');
  expect(await store.db.securityEvent.findMany()).toMatchObject([
    {
      kind: 'write refused',
      principalName: 'ann@example.com',
      door: 'api',
      address: '192.0.2.7',
      detail: 'PERMISSION_DENIED: Not yours: \uFFFD',
    },
  ]);
  expect(await store.db.revision.count()).toBe(2);
});
