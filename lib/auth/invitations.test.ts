import { expect, it } from 'vitest';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { DAY } from '@/lib/time';
import { invite, inviteeOf } from './invitations';
import { signIn } from './sign-in';
import { ADMIN, ANN, installation, PASSWORD, tokenIn } from './testing';

const SPENT = { code: 'UNAUTHENTICATED' };
const DENIED = { code: 'PERMISSION_DENIED' };

it('creates a new user through the log, keeps only a hash, and lets one of two racers in', async () => {
  const { store, as, accept, idBehind } = await installation();
  const link = await invite(await as(ADMIN), 'new@example.com');
  expect(await store.db.revision.findFirst({ orderBy: { id: 'desc' } })).toMatchObject({
    actorName: ADMIN,
    door: 'console',
  });
  expect((await store.db.oneTimeLink.findMany()).flatMap(Object.values).join()).not.toContain(tokenIn(link));
  const invitee = await inviteeOf(store, tokenIn(link));
  expect(invitee?.name).toBe('new@example.com');

  const outcomes = await Promise.allSettled([accept(link, 'the first password'), accept(link, 'the second password')]);
  const signedIn = outcomes.filter((outcome) => outcome.status === 'fulfilled');
  expect(signedIn).toHaveLength(1);
  expect(await idBehind(signedIn[0].value)).toBe(invitee.id);
  expect(await inviteeOf(store, tokenIn(link))).toBeNull();
});

it('is for an account admin to send, and only to an active user who has never signed in', async () => {
  const { store, as, run, join } = await installation();
  const [admin, ann] = [await as(ADMIN), await as(ANN)];
  await expect(invite(ann, ADMIN)).rejects.toMatchObject(DENIED);
  await expect(invite(ann, 'new@example.com')).rejects.toMatchObject(DENIED);
  expect(await store.read((state) => lookUpPrincipal(state, 'new@example.com'))).toBeUndefined();
  await expect(invite(admin, 'account users')).rejects.toThrow('only users sign in');
  await expect(invite(admin, ANN, 'reset')).rejects.toMatchObject(DENIED);

  await run({ type: 'setActive', name: ANN, active: false });
  await expect(invite(admin, ANN)).rejects.toThrow('deactivated');
  await run({ type: 'setActive', name: ANN, active: true });
  await join(ANN);
  await expect(invite(admin, ANN)).rejects.toThrow('has already signed in');
});

it('stops working when it expires, is replaced, or its user is deactivated or signs in by another', async () => {
  const { as, run, accept, join, clock } = await installation();
  const admin = await as(ADMIN);
  const expired = await invite(admin, ANN);
  clock.now += 7 * DAY;
  await expect(accept(expired)).rejects.toMatchObject(SPENT);

  const [replaced, link] = [await invite(admin, ANN), await invite(admin, ANN)];
  await expect(accept(replaced)).rejects.toMatchObject(SPENT);
  await run({ type: 'setActive', name: ANN, active: false });
  await expect(accept(link)).rejects.toMatchObject(SPENT);
  await run({ type: 'setActive', name: ANN, active: true });
  await join(ANN);
  await expect(accept(link)).rejects.toMatchObject(SPENT);
});

it('stops working when its maker is no longer an account admin', async () => {
  const { as, run, accept } = await installation();
  await run({ type: 'setAccountAdmin', name: ANN, accountAdmin: true });
  const link = await invite(await as(ANN), ADMIN);
  await run({ type: 'setAccountAdmin', name: ANN, accountAdmin: false });
  await expect(accept(link)).rejects.toMatchObject(SPENT);
});

it('lets the operator replace a lost password, which ends the old sessions', async () => {
  const { operator, visit, join, accept, idBehind } = await installation();
  const old = await join(ANN);
  const fresh = await accept(await invite(operator, ANN, 'reset'), 'a new password');
  expect(await idBehind(old)).toBeNull();
  expect(await idBehind(fresh)).not.toBeNull();
  await expect(signIn(visit(), { email: ANN, password: PASSWORD })).rejects.toThrow('wrong');
});
