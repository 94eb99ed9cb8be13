import { expect, test } from 'vitest';
import { readForm } from './form';

test('a form comes back whole and in order, and one that is cut short is refused', async () => {
  const bytes = Uint8Array.from({ length: 200_000 }, (_, at) => at % 251);
  const body = new FormData();
  body.append('file', new File([bytes], 'größe.csv'));
  body.append('param:env', 'é');
  body.append('file', new File([], 'empty.csv'));
  const whole = new Request('http://localhost', { method: 'POST', body });
  const cut = new Request(whole, { body: (await whole.clone().arrayBuffer()).slice(0, 1000) });

  const [[key, file], ...others] = await readForm(whole);
  expect([key, file.name, Buffer.compare(file.bytes, bytes)]).toEqual(['file', 'größe.csv', 0]);
  expect(others).toEqual([
    ['param:env', 'é'],
    ['file', { name: 'empty.csv', bytes: new Uint8Array() }],
  ]);
  await expect(readForm(cut)).rejects.toThrow('not a complete multipart form');
});
