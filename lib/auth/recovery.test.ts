import { expect, it } from 'vitest';
import { GUESSES_PER_ACCOUNT } from './guess-limiter';
import { recoverAdmin } from './recovery';
import { signIn } from './sign-in';
import { ADMIN, ANN, installation, newInstallation, PASSWORD } from './testing';

it('lets in an admin who lost the password and used up their guesses, and changes no fact', async () => {
  const { store, auth, join, accept, idBehind, operator, visit } = await installation();
  const stolen = await join(ADMIN);
  for (let n = 0; n < GUESSES_PER_ACCOUNT; n++) await auth.limiter.attempt('there', ADMIN, async () => null);
  await expect(signIn(visit(), { email: ADMIN, password: PASSWORD })).rejects.toMatchObject({ code: 'RATE_LIMITED' });
  const before = await store.db.revision.count();

  const { steps, link } = await recoverAdmin(store, ADMIN);
  expect(steps).toEqual([]);
  await accept(link, 'another password');
  expect(await idBehind(stolen)).toBeNull();
  expect(await idBehind(await signIn(visit(), { email: ADMIN, password: 'another password' }))).toBe(
    operator.principalId,
  );
  expect(await store.db.revision.count()).toBe(before);
});

it.each([
  [ADMIN, ['activated']],
  [ANN, ['made an account admin']],
  ['new@example.com', ['created', 'made an account admin']],
])('with no admin left, recovers %s and says so in the log', async (email, steps) => {
  const { store, accept, idBehind, operator } = await installation();
  await store.write({ principalId: null, door: 'sync' }, (draft) =>
    draft.edit('principal', draft.state.principal(operator.principalId), { active: false }),
  );

  const recovery = await recoverAdmin(store, email);
  expect(recovery.steps).toEqual(steps);
  const id = await idBehind(await accept(recovery.link));
  expect(await store.read((state) => state.principal(id))).toMatchObject({
    name: email,
    active: true,
    accountAdmin: true,
  });
  expect(await store.db.revision.findFirst({ orderBy: { id: 'desc' } })).toMatchObject({
    door: 'cli',
    actorName: null,
    reason: expect.stringContaining('Recovered by the operator'),
  });
  expect(await store.db.securityEvent.findMany({ where: { kind: 'admin recovered' } })).toMatchObject([
    { detail: [email, ...steps, 'reset link made'].join(', ') },
  ]);
});

it('makes no link while passwords are off', async () => {
  const { store } = await installation();
  expect((await recoverAdmin(store, ANN, { passwordsOff: true })).link).toBeNull();
  expect(await store.db.oneTimeLink.count()).toBe(0);
});

it('recovers only a user, and only of an installation that is set up', async () => {
  await expect(recoverAdmin((await installation()).store, 'account users')).rejects.toThrow('not a user');
  await expect(recoverAdmin((await newInstallation()).store, ANN)).rejects.toThrow('not set up');
});
