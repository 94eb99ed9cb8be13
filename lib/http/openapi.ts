import { z } from 'zod';
import { ERROR_CODES } from '@/lib/evaluator/errors';

const METHODS = ['GET', 'POST', 'PUT'] as const;
type Method = (typeof METHODS)[number];

export interface DocumentedRoute {
  /** The route's module, whose handlers carry the schemas that they validate with. */
  handlers: Partial<Record<Method, { input: z.ZodType }>>;
  summaries: Partial<Record<Method, string>>;
}

type JsonSchema = z.core.JSONSchema.BaseSchema;

function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    // A pattern with Unicode classes means something else, or nothing, to most clients' regular expressions.
    override: ({ jsonSchema }) => jsonSchema.pattern?.includes('\\p{') && delete jsonSchema.pattern,
  });
  return rest;
}

const failure = z.object({ error_code: z.enum([...ERROR_CODES, 'INTERNAL']), message: z.string() });
const WORKSPACE = {
  name: 'workspace',
  in: 'query',
  description: 'The workspace to work from',
  schema: { type: 'string' },
};

function operationOf(path: string, method: Method, input: z.ZodType, summary: string | undefined): object {
  const schema = jsonSchemaOf(input);
  const inPath = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => name as string);
  const inQuery = Object.entries(method === 'GET' ? (schema.properties ?? {}) : {}).filter(
    ([name]) => !inPath.includes(name),
  );
  const formats = (inQuery.find(([name]) => name === 'format')?.[1] as JsonSchema | undefined)?.enum ?? [];
  return {
    summary,
    operationId: `${method.toLowerCase()}${path.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase())}`,
    parameters: [
      ...inPath.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } })),
      ...inQuery.map(([name, field]) => ({
        name,
        in: 'query',
        required: schema.required?.includes(name) ?? false,
        schema: field,
      })),
      WORKSPACE,
    ],
    ...(method !== 'GET' && {
      requestBody: { required: Boolean(schema.required?.length), content: { 'application/json': { schema } } },
    }),
    responses: {
      200: {
        description: 'The answer',
        content: {
          'application/json': { schema: { type: 'object' } },
          ...(formats.includes('csv') && { 'text/csv': { schema: { type: 'string' } } }),
          ...(formats.includes('sql') && { 'text/plain': { schema: { type: 'string' } } }),
        },
      },
      default: { $ref: '#/components/responses/Error' },
    },
  };
}

/** `routes` is keyed by the path below /api/v1. */
export function openApiDocument(routes: Record<string, DocumentedRoute>): object {
  const paths = Object.entries(routes).map(([path, { handlers, summaries }]) => {
    const operations = METHODS.flatMap((method) => {
      const handler = method in handlers ? handlers[method] : undefined;
      return handler
        ? [[method.toLowerCase(), operationOf(path, method, handler.input, summaries[method])] as const]
        : [];
    });
    return [path, Object.fromEntries(operations)] as const;
  });
  return {
    openapi: '3.1.0',
    info: { title: 'Grantline', version: '1' },
    servers: [{ url: '/api/v1' }],
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        Error: {
          description: 'A refusal or failure',
          content: { 'application/json': { schema: jsonSchemaOf(failure) } },
        },
      },
    },
  };
}
