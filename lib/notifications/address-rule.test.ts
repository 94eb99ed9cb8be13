import { expect, test } from 'vitest';
import { addressHint, checkAddress } from './address-rule';

const check = (url: string, found: string[] = [], allowPrivate = false) =>
  checkAddress(new URL(url), {
    allowPrivate,
    resolve: async () => found.map((address) => ({ address, family: address.includes(':') ? 6 : 4 })),
  });

const NOT_PUBLIC = `127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1
  100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1] [fe80::1] [fd00::1] [fec0::1] [ff02::1] [::ffff:127.0.0.1]
  [::ffff:a00:1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [2001::1] [2001:db8::1]`.split(/\s+/);

test.each(NOT_PUBLIC)('%s is refused unless the setting allows it', async (host) => {
  await expect(check(`https://${host}/hook`)).rejects.toThrow('non-public network');
  await expect(check(`https://${host}/hook`, [], true)).resolves.toBeUndefined();
});

test('a public address passes, over https alone', async () => {
  for (const host of ['172.32.0.1', '[2a00::1]', 'hooks.example.com']) {
    await expect(check(`https://${host}`, ['172.32.0.1', '2a00::1'])).resolves.toBeUndefined();
    await expect(check(`http://${host}`, ['172.32.0.1'])).rejects.toThrow('https://');
  }
});

test('a name is refused if any of its addresses is, or it has none', async () => {
  for (const address of ['10.0.0.1', '::ffff:10.0.0.1', 'fe80::1%eth0']) {
    await expect(check('https://hooks.example.com', ['172.32.0.1', address])).rejects.toThrow('non-public network');
  }
  await expect(check('https://hooks.example.com')).rejects.toThrow('was not found');
});

test.each([
  ['https://user:secret@secret.hooks.example.com/secret?secret', '….example.com'],
  ['https://example.com/secret', 'example.com'],
  ['http://10.0.0.1:8080/secret', '10.0.0.1'],
])('%s is shown as %s', (url, hint) => {
  expect(addressHint(new URL(url))).toBe(hint);
});
