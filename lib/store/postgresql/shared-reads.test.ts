import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sharingReads } from './shared-reads';

test('only the same query is shared, and only by those who asked before it started', async () => {
  const started: { asked: string; answer: (row: string) => void }[] = [];
  const read = sharingReads(
    (query, values) => new Promise((answer) => started.push({ asked: [query, ...values].join(' '), answer })),
  );
  const early = [read('token', ['a']), read('token', ['a']), read('token', ['b'])];
  await setImmediate();
  const late = read('token', ['a']);
  await setImmediate();

  expect(started.map(({ asked }) => asked)).toEqual(['token a', 'token b', 'token a']);
  ['valid', 'other', 'revoked'].forEach((row, index) => started[index].answer(row));
  expect(await Promise.all([...early, late])).toEqual(['valid', 'valid', 'other', 'revoked']);
});
