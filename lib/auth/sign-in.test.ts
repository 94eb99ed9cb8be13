import { expect, it } from 'vitest';
import { admitPersonas, signInAsPersona } from './demo-sign-in';
import { invite } from './invitations';
import { changePassword, signIn, signOut } from './sign-in';
import { ADMIN, ANN, installation, PASSWORD } from './testing';
import { createToken, holderOf } from './tokens';

const WRONG = { code: 'UNAUTHENTICATED', message: 'The e-mail or the password is wrong.' };

it('gives one answer to a wrong password, a stranger, a user without a password and a deactivated one', async () => {
  const { visit, join, run } = await installation();
  await join(ANN);
  await expect(signIn(visit(), { email: ANN, password: 'not the password' })).rejects.toMatchObject(WRONG);
  await run({ type: 'setActive', name: ANN, active: false });
  for (const email of ['nobody@example.com', ADMIN, ANN]) {
    await expect(signIn(visit(), { email, password: PASSWORD })).rejects.toMatchObject(WRONG);
  }
});

it('ends the session on signing out, and records what happened without what a stranger typed', async () => {
  const { store, visit, join, idBehind } = await installation();
  const cookies = await join(ANN);
  expect(cookies).toMatchObject([{ httpOnly: true, sameSite: 'lax', maxAge: 7 * 86_400 }]);
  await signOut(visit(cookies));
  expect(await idBehind(cookies)).toBeNull();
  await expect(signIn(visit(), { email: PASSWORD, password: '' })).rejects.toMatchObject(WRONG);
  const events = await store.db.securityEvent.findMany({ orderBy: { id: 'asc' } });
  expect(events.map(({ kind, principalName, detail }) => [kind, principalName, detail])).toEqual([
    ['link made', null, `invite for ${ANN}`],
    ['password set', ANN, null],
    ['signed in', ANN, null],
    ['signed out', ANN, null],
    ['sign-in refused', null, null],
  ]);
});

it('changes a password only for whoever knows it, and ends the other sessions', async () => {
  const { visit, join, as, idBehind } = await installation();
  const [elsewhere, here] = [await join(ANN), await signIn(visit(), { email: ANN, password: PASSWORD })];
  const ann = await as(ANN);
  const change = (currentPassword: string) =>
    changePassword(visit(here), ann, { currentPassword, newPassword: 'a new password' });
  await expect(change('a guess')).rejects.toThrow('The current password is wrong.');
  expect(await idBehind(await change(PASSWORD))).toBe(ann.principalId);
  expect(await idBehind(elsewhere)).toBeNull();
  expect(await idBehind(await signIn(visit(), { email: ANN, password: 'a new password' }))).toBe(ann.principalId);
});

it('passes no password, session, token or link on to a re-created e-mail', async () => {
  const { store, operator, visit, join, as, run, accept, idBehind } = await installation();
  const cookies = await join(ANN);
  const { token } = await createToken(await as(ANN), { label: 'old', days: 1 });
  const link = await invite(operator, ANN, 'reset');
  await run({ type: 'dropPrincipal', kind: 'USER', name: ANN });
  await run({ type: 'createPrincipal', kind: 'USER', name: ANN });

  await expect(signIn(visit(), { email: ANN, password: PASSWORD })).rejects.toMatchObject(WRONG);
  await expect(accept(link)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  for (const id of [await idBehind(cookies), await holderOf(store, token)]) {
    expect(await store.read((state) => state.principals.get(id))).toBeUndefined();
  }
  expect((await invite(await as(ADMIN), ANN)).email).toBe(ANN);
});

it('signs in the personas of a demo, and nobody else that way', async () => {
  const { auth, visit, as, idBehind } = await installation();
  const demo = await admitPersonas(auth, [{ email: ANN, title: 'Analyst', description: '' }]);
  expect(await idBehind(await signInAsPersona(visit(), demo, ANN))).toBe((await as(ANN)).principalId);
  expect(() => signInAsPersona(visit(), demo, ADMIN)).toThrow('no such persona');
  expect(() => signInAsPersona(visit(), null, ANN)).toThrow('no such persona');
});
