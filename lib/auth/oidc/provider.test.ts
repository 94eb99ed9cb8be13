import { expect, it } from 'vitest';
import { addressIn } from './provider';

it.each([
  [{ email: 'a@other.example', email_verified: true }, true],
  [{ email: 'a@other.example', xms_edov: true }, true],
  [{ email: 'A@Ours.example' }, true],
  [{ email: 'a@other.example' }, false],
  [{ email: 'a@not-ours.example' }, false],
  [{ email: 'a@sub.ours.example' }, false],
  [{ email: 'a@ours.example', email_verified: false }, false],
  [{ email: 'a@ours.example', email_verified: 'false' }, false],
  [{ email: 'a@ours.example', xms_edov: false }, false],
  [{ email: 'a@ours.example', email_verified: false, xms_edov: true }, false],
  [{ preferred_username: 'a@ours.example', email_verified: true }, false],
])('with ours.example trusted, %j is verified: %s', (claims, verified) => {
  expect(addressIn(claims, ['ours.example']).emailVerified).toBe(verified);
});
