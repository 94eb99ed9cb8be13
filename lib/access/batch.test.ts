import { expect, test } from 'vitest';
import { read } from '@/lib/gate/gate';
import { batchInput, checkBatch } from './batch';
import { ADMIN, ANA, metastoreAfter, ORDERS, SHOP } from './testing';

const question = { privilege: 'SELECT', ...ORDERS };

test('each question gets its own answer or error, in order, as its caller may know it', async () => {
  const { caller } = await metastoreAfter(
    `${SHOP} GRANT BROWSE ON CATALOG shop TO \`${ANA}\`; CREATE TABLE secret (id INT)`,
  );
  const ask = async (as: string, questions: object[]) =>
    (await read(await caller(as), (reader) => checkBatch(reader, batchInput.parse({ questions })))).items.map((item) =>
      'allowed' in item ? item.allowed : item.error_code,
    );
  const questions = [
    question,
    { ...question, principal: ADMIN },
    { ...question, name: 'main.default.secret' },
    { ...question, privilege: 'EXECUTE' },
  ];
  expect(await ask(ADMIN, questions)).toEqual([true, true, true, 'NOT_APPLICABLE']);
  expect(await ask(ANA, questions)).toEqual([false, 'PERMISSION_DENIED', 'NOT_FOUND', 'NOT_APPLICABLE']);
  expect(await ask(ADMIN, Array(10_000).fill(question))).toEqual(Array(10_000).fill(true));
  await expect(ask(ADMIN, Array(10_001).fill(question))).rejects.toThrow('at most 10000');
});
