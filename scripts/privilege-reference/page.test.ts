import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KINDS } from '@/lib/evaluator/kinds';
import { PRIVILEGES } from '@/lib/evaluator/privileges';
import { PAGE, regenerated } from './page';

const page = readFileSync(PAGE, 'utf8');

test('the privilege reference is current; if not, run npm run docs:privileges', async () => {
  expect(page).toBe(await regenerated(page));
});

test('it has a row for every kind and every privilege', () => {
  const firstCells = page.split('\n').map((line) => /^\| ([A-Z ]*[A-Z])/.exec(line)?.[1]);
  expect(firstCells).toEqual(expect.arrayContaining([...KINDS, ...PRIVILEGES]));
});
