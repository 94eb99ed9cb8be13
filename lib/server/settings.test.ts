import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { publicUrl, readSettings } from './settings';

it('listens on loopback and keeps SQLite in .grantline unless told otherwise', () => {
  expect(readSettings({ PORT: '', DATABASE_URL: '' })).toEqual({
    dataDir: resolve('.grantline'),
    host: '127.0.0.1',
    port: 3000,
    proxies: 0,
    allowPrivateWebhooks: false,
    passwordsOff: false,
    callsPerSecond: 20_000,
  });
});

it.each([
  [{}, 'http://127.0.0.1:3000'],
  [{ GRANTLINE_HOST: '0.0.0.0', PORT: '80' }, 'http://localhost:80'],
  [{ GRANTLINE_HOST: '::1' }, 'http://[::1]:3000'],
  [{ GRANTLINE_URL: 'https://Access.example.com/' }, 'https://access.example.com'],
])('with %o is reached at %s', (env, url) => {
  expect(publicUrl(readSettings(env))).toBe(url);
});

it.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['DATABASE_URL', 'mysql://root:hunter2@db/x'],
  ['GRANTLINE_URL', 'access.example.org'],
  ['GRANTLINE_URL', 'https://example.org/grantline'],
  ['GRANTLINE_ADMIN', 'root'],
  ['GRANTLINE_SECRET', 'hunter2'],
  ['GRANTLINE_PROXIES', '-1'],
  ['GRANTLINE_SMTP_URL', 'https://mail:hunter2@mail.example.org'],
  ['GRANTLINE_SMTP_URL', 'smtp://mail:25/hunter2@mail.example.org'],
  ['GRANTLINE_SMTP_URL', 'smtp:mail.example.org'],
  ['GRANTLINE_MAIL_FROM', 'grantline'],
  ['GRANTLINE_WEBHOOKS_ALLOW_PRIVATE', 'yes'],
  ['GRANTLINE_OIDC_ISSUER', 'id.example.org'],
  ['GRANTLINE_OIDC_ISSUER', 'http://id.example.org'],
  ['GRANTLINE_OIDC_ISSUER', 'http://127.0.0.1.example.org'],
  ['GRANTLINE_OIDC_ISSUER', 'https://me:hunter2@id.example.org'],
  ['GRANTLINE_OIDC_ISSUER', 'https://id.example.org?tenant=1'],
  ['GRANTLINE_OIDC_ISSUER', 'https://id.example.org/.well-known/openid-configuration'],
  ['GRANTLINE_OIDC_TRUSTED_DOMAINS', '*.example.net'],
  ['GRANTLINE_OIDC_TRUSTED_DOMAINS', '@example.net'],
  ['GRANTLINE_PASSWORDS', 'off'],
  ['GRANTLINE_LOG_LEVEL', 'verbose'],
  ['GRANTLINE_METRICS_TOKEN', 'hunter2'],
  ['GRANTLINE_RATE_LIMIT', 'none'],
])('refuses %s=%s by name, without quoting the value', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} must `));
  expect(() => readSettings({ [name]: value })).not.toThrow(value);
});

it.each(['https://id.example.org/realms/a', 'http://127.0.0.1:9000', 'http://localhost:9000', 'http://[::1]:9000'])(
  'takes the issuer %s only with a client and its secret',
  (issuer) => {
    const env = { GRANTLINE_OIDC_ISSUER: issuer, GRANTLINE_OIDC_CLIENT_ID: 'id', GRANTLINE_OIDC_CLIENT_SECRET: 's' };
    expect(readSettings({ ...env, GRANTLINE_PASSWORDS: 'false' })).toMatchObject({
      oidc: { issuer, clientId: 'id', clientSecret: 's' },
      passwordsOff: true,
    });
    for (const name of Object.keys(env)) expect(() => readSettings({ ...env, [name]: '' })).toThrow('set together');
  },
);

it('wants the public address behind a proxy, since links and secure cookies depend on it', () => {
  expect(() => readSettings({ GRANTLINE_PROXIES: '1' })).toThrow('GRANTLINE_URL must be set');
});

it('keeps passwords on while there is no other way in', () => {
  expect(() => readSettings({ GRANTLINE_PASSWORDS: 'false' })).toThrow('nobody could sign in');
});

it('sends mail only with both a server and a sender', () => {
  const [smtpUrl, from] = ['smtps://mail:p%2Fw@mail.example.org', 'grantline@example.org'];
  expect(readSettings({ GRANTLINE_SMTP_URL: smtpUrl, GRANTLINE_MAIL_FROM: from }).mail).toEqual({ smtpUrl, from });
  expect(() => readSettings({ GRANTLINE_SMTP_URL: smtpUrl })).toThrow('GRANTLINE_MAIL_FROM must be set');
});
