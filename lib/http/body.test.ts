import { expect, it } from 'vitest';
import { readJsonBody } from './body';

const post = (body: BodyInit, headers = {}) =>
  readJsonBody(new Request('http://site.invalid', { method: 'POST', body, headers, duplex: 'half' }));

it('reads JSON, and no body as an empty object', async () => {
  expect(await post('{"name":"größe"}')).toEqual({ name: 'größe' });
  expect(await post('')).toEqual({});
});

it.each([['{"sql":'], [Buffer.from('"größe"', 'latin1')]])('refuses %s, which is not JSON in UTF-8', async (body) => {
  await expect(post(body)).rejects.toMatchObject({ code: 'INVALID' });
});

it('stops at the limit, whether or not the length was declared', async () => {
  await expect(post('{}', { 'content-length': String(33 * 2 ** 20) })).rejects.toThrow('limit of 32 MB');
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(2 ** 20)) });
  await expect(post(endless)).rejects.toThrow('limit of 32 MB');
});
