// The protocol is tried against a real provider in e2e/oidc.spec.ts. Here the provider's word is given.
import { expect, it } from 'vitest';
import { offboard, offboardInput } from '@/lib/offboarding/offboard';
import { RECORDED_REFUSALS_PER_ADDRESS } from '../guess-limiter';
import { serveScim } from '@/lib/scim/serve';
import { invite, inviteeOf } from '../invitations';
import { recoverAdmin } from '../recovery';
import type { Cookie } from '../sessions';
import { ADMIN, ANN, installation, tokenIn } from '../testing';
import { unlink } from './accounts';
import { confirmAddresses } from './addresses';
import type { Identity } from './provider';
import { beginSignIn, finishSignIn } from './sign-in';

async function withProvider() {
  const made = await installation();
  const ann: Identity = { issuer: 'https://id.example.com', subject: 'ann', email: ANN, emailVerified: true };
  const visit = (cookies: Cookie[] = [], claims: Partial<Identity> = {}) => ({
    ...made.visit(cookies),
    auth: {
      ...made.auth,
      oidc: {
        callbackUrl: 'https://grantline.example.com/sign-in/oidc/callback',
        begin: async () => ({ location: ann.issuer, checks: { state: 's', nonce: 'n', verifier: 'v' } }),
        identify: async () => ({ ...ann, ...claims }),
      },
    },
  });
  const begin = async (next = '/') => (await beginSignIn(visit(), new URLSearchParams({ next }))).cookies;
  const finish = (cookies: Cookie[], claims?: Partial<Identity>, state = 's') =>
    finishSignIn(visit(cookies, claims), new URLSearchParams({ state }));
  const logIn = async (claims?: Partial<Identity>) => finish(await begin(), claims);
  const outcome = async (claims?: Partial<Identity>) => {
    const { location, cookies } = await logIn(claims);
    return (await made.idBehind(cookies)) ?? location.replace('/sign-in?refused=', '');
  };
  return { ...made, begin, finish, logIn, outcome, annId: (await made.as(ANN)).principalId };
}

it('goes by issuer and subject once linked, even after a password reset', async () => {
  const { outcome, annId, operator, accept } = await withProvider();
  expect(await outcome()).toBe(annId);
  await accept(await invite(operator, ANN, 'reset'));
  expect(await outcome({ subject: 'other' })).toBe('taken');
  expect(await outcome({ email: ADMIN })).toBe(annId);
  expect(await outcome({ emailVerified: false })).toBe(annId);
  expect(await outcome({ issuer: 'https://other.example.com', emailVerified: false })).toBe('unverified');
});

it('lets no admin rename a user to a mailbox of their own, unless the operator confirms that very address', async () => {
  const { outcome, annId, operator, run, store } = await withProvider();
  const [NEW, OWN] = ['ann.new@example.com', 'admins-other@example.com'];
  await run({ type: 'renameUser', name: ANN, to: NEW });
  expect(await confirmAddresses(operator, [NEW], true)).toEqual([{ email: NEW, createdAs: ANN }]);
  expect(await outcome({ email: NEW })).toBe('renamed');
  await confirmAddresses(operator, [NEW]);
  await run({ type: 'renameUser', name: NEW, to: OWN });
  expect(await outcome({ email: OWN, subject: 'admin' })).toBe('renamed');
  expect(await store.db.authAccount.count()).toBe(0);

  await run({ type: 'renameUser', name: OWN, to: NEW });
  expect(await outcome({ email: NEW })).toBe(annId);
  await run({ type: 'renameUser', name: NEW, to: OWN });
  expect(await outcome({ email: OWN, subject: 'admin' })).toBe('taken');
  expect(await outcome({ email: NEW })).toBe(annId);
});

it('lets no admin take a user back, by SCIM, to the mailbox that it was made with', async () => {
  const { outcome, as, run, join } = await withProvider();
  const [OWN, CY] = ['admins-other@example.com', 'cy@example.com'];
  await run({ type: 'createPrincipal', kind: 'USER', name: OWN });
  await run({ type: 'renameUser', name: OWN, to: CY });
  await join(CY);
  const renaming = new Request(`http://localhost/api/2.0/preview/scim/v2/Users/${(await as(CY)).principalId}`, {
    method: 'PATCH',
    body: JSON.stringify({ Operations: [{ op: 'replace', path: 'userName', value: OWN }] }),
  });
  expect((await serveScim(renaming, () => as(ADMIN), 'http://localhost')).ok).toBe(true);
  expect(await outcome({ email: OWN, subject: 'admin' })).toBe('renamed');
});

it('does not let offboarding, which removes the link, open a renamed user to another mailbox', async () => {
  const { outcome, as, run } = await withProvider();
  await outcome();
  await offboard(await as(ADMIN), offboardInput.parse({ principal: ANN }));
  await run({ type: 'renameUser', name: ANN, to: 'admins-other@example.com' });
  await run({ type: 'setActive', name: 'admins-other@example.com', active: true });
  expect(await outcome({ email: 'admins-other@example.com', subject: 'admin' })).toBe('renamed');
});

it('admits a recovered admin who had been renamed and deactivated', async () => {
  const { outcome, annId, run, store } = await withProvider();
  await run({ type: 'setActive', name: ANN, active: false });
  await run({ type: 'renameUser', name: ANN, to: 'root@example.com' });
  await recoverAdmin(store, 'root@example.com', { passwordsOff: true });
  expect(await outcome({ email: 'root@example.com' })).toBe(annId);
});

it('links one of two subjects that come at once', async () => {
  const { outcome, annId } = await withProvider();
  expect((await Promise.all([outcome(), outcome({ subject: 'other' })])).sort()).toEqual([annId, 'taken']);
});

it('links only a user, by their very address', async () => {
  const { outcome, run, store } = await withProvider();
  await run({ type: 'createPrincipal', kind: 'SERVICE PRINCIPAL', name: 'job@example.com' });
  await run({ type: 'createPrincipal', kind: 'USER', name: 'kim@example.com' });
  expect(await outcome({ email: 'job@example.com' })).toBe('unknown');
  expect(await outcome({ email: '\u212Aim@example.com' })).toBe('unknown');
  expect(await outcome({ email: undefined })).toBe('unverified');
  expect(await store.db.authUser.count()).toBe(0);
});

it('counts as having signed in, so no admin can invite itself into the account', async () => {
  const { logIn, as, accept, store, operator } = await withProvider();
  const admin = await as(ADMIN);
  const earlier = await invite(admin, ANN);
  await logIn();
  expect(await inviteeOf(store, tokenIn(earlier))).toBeNull();
  await expect(accept(earlier)).rejects.toThrow('withdrawn');
  await expect(invite(admin, ANN)).rejects.toThrow('already signed in');
  await unlink(operator, ANN);
  await expect(invite(admin, ANN)).rejects.toThrow('already signed in');
  await expect(unlink(operator, ANN)).rejects.toThrow('not linked');
});

it('is suspended by deactivation, and ended by offboarding', async () => {
  const { logIn, outcome, idBehind, run, as, store } = await withProvider();
  const { cookies } = await logIn();
  await run({ type: 'setActive', name: ANN, active: false });
  expect(await outcome()).toBe('deactivated');
  await run({ type: 'setActive', name: ANN, active: true });
  await offboard(await as(ADMIN), offboardInput.parse({ principal: ANN }));
  expect(await outcome()).toBe('deactivated');
  expect(await idBehind(cookies)).toBeNull();
  expect(await store.db.authAccount.count()).toBe(0);
});

it('links anew when a user has been dropped and made again', async () => {
  const { outcome, run, as } = await withProvider();
  await outcome();
  await run({ type: 'dropPrincipal', kind: 'USER', name: ANN });
  expect(await outcome()).toBe('unknown');
  await run({ type: 'createPrincipal', kind: 'USER', name: ANN });
  expect(await outcome()).toBe((await as(ANN)).principalId);
});

it('finishes only its own attempt, within ten minutes', async () => {
  const { begin, finish, clock } = await withProvider();
  const expired = { location: '/sign-in?refused=expired', cookies: [] };
  const [cookie] = await begin('/sql');
  expect(cookie).toMatchObject({ name: '__Host-grantline.oidc', secure: true, httpOnly: true });
  expect(await finish([cookie], {}, 'another')).toEqual(expired);
  expect(await finish([{ ...cookie, value: cookie.value.slice(2) }])).toEqual(expired);
  expect((await finish([cookie])).location).toBe('/sql');
  clock.now += 10 * 60_000;
  expect(await finish([cookie])).toEqual(expired);
});

it('returns to the front page from another site or a path too long for a cookie', async () => {
  const { begin, finish } = await withProvider();
  for (const next of ['//example.org', `/sql?q=${'x'.repeat(3000)}`]) {
    expect((await finish(await begin(next))).location).toBe('/');
  }
});

it('records only so many nameless failures from an address, and keeps nobody out for them', async () => {
  const { finish, outcome, annId, store } = await withProvider();
  for (let count = 0; count <= RECORDED_REFUSALS_PER_ADDRESS; count++) await finish([]);
  expect(await store.db.securityEvent.count()).toBe(RECORDED_REFUSALS_PER_ADDRESS);
  expect(await outcome()).toBe(annId);
});

it('is not there without its settings', async () => {
  const { visit } = await installation();
  for (const step of [beginSignIn, finishSignIn]) {
    await expect(step(visit(), new URLSearchParams())).rejects.toMatchObject({ code: 'NOT_FOUND' });
  }
});
