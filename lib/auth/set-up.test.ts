import { expect, it } from 'vitest';
import { DAY } from '@/lib/time';
import { isSetUp, isSetUpLink, issueSetUpLink, setUp, setUpIfNew } from './set-up';
import { ADMIN, ANN, newInstallation, PASSWORD, tokenIn } from './testing';

it('makes one first admin when a link is used twice at once', async () => {
  const { store, visit, idBehind } = await newInstallation();
  const token = tokenIn(await issueSetUpLink(store));
  const outcomes = await Promise.allSettled(
    [ADMIN, ANN].map((email) => setUp(visit(), { token, email, password: PASSWORD })),
  );
  const signedIn = outcomes.filter((outcome) => outcome.status === 'fulfilled');
  expect(signedIn).toHaveLength(1);
  expect(await store.read((state) => state.accountAdmins.values().map(({ id }) => id))).toEqual([
    await idBehind(signedIn[0].value),
  ]);
  expect(await store.db.authUser.count()).toBe(1);
});

it('refuses a made-up link, an expired one, and any once there is an admin', async () => {
  const { store, visit, clock } = await newInstallation();
  const use = (token: string) => setUp(visit(), { token, email: ANN, password: PASSWORD });
  const expired = tokenIn(await issueSetUpLink(store));
  clock.now += DAY;
  for (const token of ['', 'made-up', expired])
    await expect(use(token)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  expect(await isSetUp(store)).toBe(false);

  const fresh = tokenIn(await issueSetUpLink(store));
  expect(await isSetUpLink(store, fresh)).toBe(true);
  await setUpIfNew(store, ADMIN);
  expect(await isSetUpLink(store, fresh)).toBe(false);
  await expect(use(fresh)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

it('keeps the link usable after an e-mail that is refused', async () => {
  const { store, visit } = await newInstallation();
  const token = tokenIn(await issueSetUpLink(store));
  await expect(setUp(visit(), { token, email: 'account users', password: PASSWORD })).rejects.toThrow();
  expect(await isSetUpLink(store, token)).toBe(true);
});
