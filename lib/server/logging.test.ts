import { PassThrough } from 'node:stream';
import { expect, it } from 'vitest';
import { newSecret } from '@/lib/auth/secrets';
import { exchanges } from '@/lib/exchange';
import { createLog } from './logging';

it("gives an error its request's id and its causes, and masks what looks like a secret", () => {
  const output = new PassThrough();
  const cause = new Error('postgresql://app:hunter2@db/x refused /callback?code=abc.def&state=ghi');
  const err = Object.assign(new Error(`glt_${newSecret()} "${newSecret()}" whsec_a+b=`, { cause }), {
    request: { password: 'hunter3' },
  });
  exchanges.run({ requestId: 'r1' }, () => createLog('info', output).error({ err }, 'It failed'));
  const line = String(output.read());
  expect(JSON.parse(line)).toMatchObject({
    level: 'error',
    requestId: 'r1',
    msg: 'It failed',
    err: {
      message: '[secret] "[secret]" [secret]',
      cause: { message: 'postgresql://app:[secret]@db/x refused /callback?code=[secret]&state=[secret]' },
    },
  });
  expect(line).not.toContain('hunter');
});

it('keeps to warnings in a terminal, unless a level is set', () => {
  const terminal = Object.assign(new PassThrough(), { isTTY: true });
  expect([createLog(undefined, terminal).level, createLog('debug', terminal).level]).toEqual(['warn', 'debug']);
  expect(createLog(undefined, new PassThrough()).level).toBe('info');
});

it('drops lines, and does not hoard them, while nobody reads', () => {
  const unread = new PassThrough();
  const log = createLog('info', unread);
  for (let n = 0; n < 120; n++) log.info('z'.repeat(100_000));
  expect(unread.writableLength).toBeLessThan(9 * 2 ** 20);
});
