import { readdirSync } from 'node:fs';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { openApiDocument } from '@/lib/http/openapi';
import { ROUTES } from './routes';

const document = JSON.parse(JSON.stringify(openApiDocument(ROUTES)));

test('the document has every route, each operation with a summary', () => {
  const files = readdirSync('app/api/v1', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('/route.ts'),
  );
  const paths = files.map((file) => `/${file.replace('/route.ts', '').replaceAll('[', '{').replaceAll(']', '}')}`);
  expect([...Object.keys(document.paths), '/openapi.json'].sort()).toEqual(paths.sort());
  for (const [path, { handlers, summaries }] of Object.entries(ROUTES)) {
    expect(Object.keys(summaries).sort(), path).toEqual(Object.keys(handlers).sort());
  }
});

test('it is valid OpenAPI, and says what the schemas say', async () => {
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const { get, post } = document.paths['/check'];
  expect(get.parameters.filter(({ required }) => required).map(({ name }) => name)).toEqual(['privilege', 'kind']);
  expect(post.requestBody.content['application/json'].schema.properties.questions.maxItems).toBe(10_000);
});
