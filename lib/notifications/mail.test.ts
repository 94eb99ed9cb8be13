import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB } from '@/lib/access/testing';
import { CONSOLE, FROM, withPeers } from './testing';

test("users' text stays text in the headers and the body", async () => {
  const { tell, deliver, smtp } = await withPeers();
  const title = 'Zoë asks\r\nBcc: eve@example.com';
  const body = '<a href="https://evil.example">Approve</a>\r\n.\rOpen in Grantline: https://evil.example';
  await tell({ users: [ANA], emails: [ANA.toUpperCase()] }, { title, body });
  await tell({ users: [ANA] }, { title: 'On =?utf-8?B?QXBwcm92ZWQ=?= now', body: '' });
  await deliver();

  const [{ recipients, mail }, second] = smtp.mails;
  expect(smtp.mails).toHaveLength(2);
  expect(recipients).toEqual([ANA]);
  expect(mail).toMatchObject({
    subject: 'Zoë asks Bcc: eve@example.com',
    html: false,
    from: { value: [{ address: FROM }] },
  });
  expect(mail.headers.has('bcc')).toBe(false);
  expect(mail.text?.trimEnd().split('\n')).toEqual([
    'Zoë asks Bcc: eve@example.com',
    '',
    '> <a href="https://evil.example">Approve</a>',
    '> .',
    '> Open in Grantline: https://evil.example',
    '',
    `Open in Grantline: ${CONSOLE}/requests/1`,
  ]);
  expect(second.mail.subject).toBe('On =?utf-8?B?QXBwcm92ZWQ=?= now');
});

test('nothing goes to a user who was deactivated or dropped meanwhile, even where a policy names them', async () => {
  const { tell, run, deliver, smtp, queued } = await withPeers();
  await tell({ users: [ADMIN, ANA, BOB] });
  await tell({ emails: [ANA, 'desk@example.com'] });
  await run(`ALTER USER \`${ANA}\` DEACTIVATE; DROP USER \`${BOB}\``);
  await deliver();
  expect(smtp.mails.flatMap(({ recipients }) => recipients).sort()).toEqual([ADMIN, 'desk@example.com']);
  expect(await queued()).toBe(0);
});

test('without a mail server, mail is dropped and is no failure', async () => {
  const { tell, deliver, outlets, queued } = await withPeers();
  outlets.mail = undefined;
  await tell({ users: [ANA] });
  await deliver();
  expect(await queued()).toBe(0);
});

test("a refused recipient fails alone, in our words and not the server's", async () => {
  const { tell, deliver, smtp, failures } = await withPeers('', {
    onRcptTo: ({ address }, _, done) => done(address === ANA ? new Error('Words of the server') : null),
  });
  await tell({ users: [ANA, BOB] });
  await deliver();
  expect(smtp.mails.map(({ recipients }) => recipients)).toEqual([[BOB]]);
  expect(await failures()).toMatchObject([
    { to: ANA, state: 'waiting', error: 'The mail server refused the sender or the recipient (550).' },
  ]);
});

test('a password is sent without TLS only if the address says so', async () => {
  const heard: unknown[] = [];
  const { tell, deliver, smtp, outlets, failures, clock } = await withPeers('', {
    onAuth({ username, password }, _, done) {
      heard.push(password);
      done(null, { user: username });
    },
  });
  outlets.mail = { from: FROM, smtpUrl: `smtp://mail:p%2Fw@${smtp.host}` };
  await tell({ users: [ANA] });
  await deliver();
  const [{ error, retryAt }] = await failures();
  expect([error, heard]).toEqual([expect.stringContaining('could not start TLS'), []]);

  outlets.mail.smtpUrl += '?requireTLS=false';
  clock.now = retryAt!;
  await deliver();
  expect([heard, smtp.mails.length]).toEqual([['p/w'], 1]);
});
