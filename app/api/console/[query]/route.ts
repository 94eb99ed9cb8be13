import { z } from 'zod';
import { queries } from '@/lib/console/queries';
import { fail } from '@/lib/evaluator/errors';
import { viewAs } from '@/lib/evaluator/view-as';
import { read, type Reader } from '@/lib/gate/gate';
import { csvResponse, formatField } from '@/lib/http/questions';
import { consoleRoute } from '@/lib/http/route';
import { parseInput } from '@/lib/input';
import { principalField } from '@/lib/questions/fields';
import type { Table } from '@/lib/questions/question';

interface Query {
  input: z.ZodObject;
  run(reader: Reader, input: unknown): unknown;
  table?(answer: unknown): Table;
}

const registry = new Map<string, Query>(Object.entries(queries));

const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue('Not valid JSON');
    return z.NEVER;
  }
});

const queryString = z.strictObject({ input: json.prefault('{}'), format: formatField, as: principalField });

export const GET = consoleRoute(queryString, (caller, { input, format, as }, params: { query: string }) => {
  const query = registry.get(params.query) ?? fail('NOT_FOUND', `There is no query '${params.query}'.`);
  const parsed = parseInput(query.input, input);
  return read(caller, (own) => {
    const reader = as === undefined ? own : { ...own, viewer: viewAs(own.viewer, as) };
    if (format === 'json') return query.run(reader, parsed);
    const { table = fail('INVALID', 'This query has no CSV form.') } = query;
    return csvResponse(reader, { ...query, table }, parsed);
  });
});
