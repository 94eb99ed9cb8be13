// Sign-in, links and tokens on a real server, through the calls that the forms make.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { APIRequestContext } from '@playwright/test';
import { GUESSES_PER_ACCOUNT, GUESSES_PER_ADDRESS } from '../lib/auth/guess-limiter';
import { ADMIN, expect, Installation, PASSWORD, test, tokenOf } from './fixtures';

const ANN = 'ann@example.com';
const DONE = { ok: true, value: null };
const refusal = (code: string) => ({ ok: false, error: { code } });

const isSignedIn = async (server: Installation, request: APIRequestContext) =>
  (await server.action(request, 'listTokens')).ok;

test('the printed set-up link makes one admin, whose session outlasts a restart', async ({ empty, request }) => {
  const input = { token: tokenOf(empty.printedLink), email: 'First@Example.com', password: PASSWORD };
  expect(await empty.action(request, 'setUp', { ...input, token: 'made-up' })).toMatchObject(
    refusal('UNAUTHENTICATED'),
  );
  expect(await empty.action(request, 'setUp', { ...input, password: 'short' })).toMatchObject(refusal('INVALID'));
  expect(await empty.action(request, 'setUp', input)).toEqual(DONE);
  expect(await empty.action(request, 'setUp', { ...input, email: ANN })).toMatchObject(refusal('UNAUTHENTICATED'));

  await empty.restart();
  expect(empty.printedLink).toBeUndefined();
  expect(await isSignedIn(empty, request)).toBe(true);
  await empty.action(request, 'signOut');
  expect(await isSignedIn(empty, request)).toBe(false);
  expect(await empty.action(request, 'signIn', { email: 'first@example.com', password: PASSWORD })).toEqual(DONE);
});

test("GRANTLINE_ADMIN's link is printed until they have a password", async ({ grantline, request }) => {
  await grantline.restart();
  const token = tokenOf(grantline.printedLink);
  expect(await grantline.action(request, 'acceptInvitation', { token, password: PASSWORD })).toEqual(DONE);
  await grantline.restart();
  expect(grantline.printedLink).toBeUndefined();
});

test('an admin invites someone once, and only the command line resets their password', async ({
  grantline,
  request,
  newPage,
}) => {
  await grantline.signIn(request, ADMIN);
  const { value: invitation } = await grantline.action(request, 'invite', { email: ANN });
  expect(invitation.url).toContain(`${grantline.url}/invite?token=`);
  const ann = (await newPage()).request;
  const accept = { token: tokenOf(invitation.url), password: PASSWORD };
  expect(await grantline.action(ann, 'acceptInvitation', accept)).toEqual(DONE);
  expect(await grantline.action(ann, 'acceptInvitation', accept)).toMatchObject(refusal('UNAUTHENTICATED'));
  expect(await grantline.action(ann, 'invite', { email: 'friend@example.com' })).toMatchObject(
    refusal('PERMISSION_DENIED'),
  );
  expect(await grantline.action(request, 'invite', { email: ANN })).toMatchObject(refusal('PERMISSION_DENIED'));

  const reset = { token: tokenOf(await grantline.run('invite', ANN)), password: 'a new password' };
  expect(await isSignedIn(grantline, ann)).toBe(true);
  expect(await grantline.action(await newPage(), 'acceptInvitation', reset)).toEqual(DONE);
  expect(await isSignedIn(grantline, ann)).toBe(false);
});

test('wrong passwords are limited by account and by address, whatever address the client claims', async ({
  grantline,
  request,
}) => {
  await grantline.signIn(request, ANN);
  let tries = 0;
  async function codeFor(email: string, password = 'a wrong guess') {
    const claimed = `client-${++tries}`;
    const headers = { 'x-forwarded-for': claimed, 'x-grantline-address': claimed };
    return (await grantline.action(request, 'signIn', { email, password }, headers)).error?.code;
  }
  while (tries < GUESSES_PER_ACCOUNT) expect(await codeFor(ANN)).toBe('UNAUTHENTICATED');
  expect(await codeFor(ANN.toUpperCase(), PASSWORD)).toBe('RATE_LIMITED');
  // The try that was refused was no guess.
  while (tries - 1 < GUESSES_PER_ADDRESS) expect(await codeFor(`user${tries}@example.com`)).toBe('UNAUTHENTICATED');
  expect(await codeFor('another@example.com')).toBe('RATE_LIMITED');

  const reset = { token: tokenOf(await grantline.run('invite', ANN)), password: 'a new password' };
  expect(await grantline.action(request, 'acceptInvitation', reset)).toEqual(DONE);
});

test('a token works until it is revoked, and the data folder holds no secret in the clear', async ({
  grantline,
  request,
}) => {
  await grantline.signIn(request, ANN);
  const { value: made } = await grantline.action(request, 'createToken', { label: 'Notebook' });
  const check = () =>
    request.get(`${grantline.url}/api/v1/check`, {
      params: { principal: ANN, privilege: 'USE CATALOG', kind: 'CATALOG', name: 'main' },
      headers: { authorization: `Bearer ${made.token}` },
    });
  expect(await (await check()).json()).toMatchObject({ allowed: true });
  const forAdmin = await grantline.action(request, 'createToken', { label: 'Mine now', principal: ADMIN });
  expect(forAdmin).toMatchObject(refusal('PERMISSION_DENIED'));

  const data = join(grantline.folder, 'data');
  expect(statSync(data).mode & 0o077).toBe(0);
  for (const file of readdirSync(data).map((name) => join(data, name))) {
    expect(statSync(file).mode & 0o077).toBe(0);
    for (const secret of [made.token, PASSWORD]) expect(readFileSync(file).includes(secret)).toBe(false);
  }

  expect((await grantline.action(request, 'revokeToken', { id: made.id })).ok).toBe(true);
  expect((await check()).status()).toBe(401);
});

test('there is no sign-up and no persona outside the demo', async ({ grantline, request }) => {
  const data = { name: 'x', email: ANN, password: PASSWORD };
  expect((await request.post(`${grantline.url}/api/auth/sign-up/email`, { data })).status()).toBe(404);
  expect(await grantline.action(request, 'signInAsPersona', { email: ADMIN })).toMatchObject(
    refusal('UNAUTHENTICATED'),
  );
});

test('a page of another site cannot call an action with the session', async ({ grantline, request }) => {
  await grantline.signIn(request, ADMIN);
  const fromElsewhere = grantline.action(request, 'createToken', { label: 'x' }, { origin: 'https://other.example' });
  await expect(fromElsewhere).rejects.toThrow('answered');
  expect((await grantline.action(request, 'listTokens')).value.items).toEqual([]);
});

test('the demo ignores the settings, and leaves nothing behind', async ({ request }) => {
  const env = { GRANTLINE_HOST: 'no host', DATABASE_URL: 'no database', GRANTLINE_URL: 'no address' };
  const demo = new Installation({ demo: true, env });
  try {
    await demo.start();
    expect(demo.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect((await request.get(`${demo.url}/healthz`)).status()).toBe(200);
    expect(existsSync(join(demo.folder, 'data'))).toBe(false);
    await demo.stop();
    expect(readdirSync(demo.folder).filter((name) => name.startsWith('grantline'))).toEqual([]);
  } finally {
    await demo.dispose();
  }
});
