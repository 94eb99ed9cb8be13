import { createTransport } from 'nodemailer';
import { encodeWord } from 'nodemailer/lib/mime-funcs';
import type { Letter } from './letter';
import type { MailSettings } from './outlets';
import { withinTime } from './trouble';

/** Short enough for a header's line. */
const ENCODED_WORD_LENGTH = 52;

export function sendMail(
  { smtpUrl, from }: MailSettings,
  timeoutMs: number,
  to: string,
  letter: Letter,
): Promise<void> {
  const { password, searchParams } = new URL(smtpUrl);
  // A password goes only over TLS, unless the address itself says otherwise.
  const protection = password && !searchParams.has('requireTLS') ? { requireTLS: true } : {};
  return withinTime('The mail server', timeoutMs, (signal) =>
    createTransport({ url: smtpUrl, ...protection }).sendMail({
      from: { name: 'Grantline', address: from },
      to: { name: '', address: to },
      messageId: `<${letter.id}@${from.split('@').at(-1)}>`,
      subject: subjectOf(letter),
      text: textOf(letter),
      headers: { 'Auto-Submitted': 'auto-generated' },
      signal,
    }),
  );
}

/** The library sends ASCII as it is, and a mail program would decode what looks like an encoded word. */
function subjectOf({ title }: Letter): string {
  return title.includes('=?') ? encodeWord(title, 'B', ENCODED_WORD_LENGTH) : title;
}

/** No HTML, and every line that a user wrote is quoted, so that none can pass for ours. */
function textOf({ title, body, link }: Letter): string {
  const quoted = body && body.replace(/\r\n|[\r\v\f\x85\p{Zl}\p{Zp}]/gu, '\n').replace(/^/gm, '> ');
  return `${[title, quoted, `Open in Grantline: ${link}`].filter(Boolean).join('\n\n')}\n`;
}
