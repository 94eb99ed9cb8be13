import { z } from 'zod';
import { text, type Column } from '@/lib/commands/details';
import type { Securable } from '@/lib/evaluator/facts';
import { fullName, quoteName } from '@/lib/evaluator/names';
import { read } from '@/lib/gate/gate';
import { UC } from '@/lib/wire/names';
import { endpoint, type Endpoint } from '../../endpoint';
import { pageQuery } from '../../paging';
import type { Collection, Creation, Fields } from '../collection';
import { dependenciesOf, enumOf, foundationOf, freeProperties, optionalText, typeNameOf } from '../fields';
import { callIn } from '../sql-text';
import { pageUnder } from '../walk';

const TABLE_TYPES = {
  MANAGED: { kind: 'TABLE', subtype: 'MANAGED' },
  EXTERNAL: { kind: 'TABLE', subtype: 'EXTERNAL' },
  STREAMING_TABLE: { kind: 'TABLE', subtype: 'STREAMING' },
  VIEW: { kind: 'VIEW' },
  MATERIALIZED_VIEW: { kind: 'MATERIALIZED VIEW' },
  METRIC_VIEW: { kind: 'METRIC VIEW' },
} satisfies Record<string, Creation>;

function tableTypeOf({ kind, subtype }: Securable): string | undefined {
  if (kind !== 'TABLE') return enumOf(kind);
  if (subtype === 'STREAMING') return 'STREAMING_TABLE';
  return subtype === 'ONLINE' || subtype === 'FEATURE' ? 'MANAGED' : (subtype ?? undefined);
}

const names = z.array(text).default([]);
const quoted = (dotted: string): string => dotted.split('.').map(quoteName).join('.');
const bracketed = (columns: string[]): string => `(${columns.map(quoteName).join(', ')})`;

const mask = z
  .object({ function_name: text.min(1), using_column_names: names })
  .transform(({ function_name, using_column_names: using }) =>
    using.length > 0 ? `${quoted(function_name)} USING COLUMNS ${bracketed(using)}` : quoted(function_name),
  );

const rowFilter = z
  .object({ function_name: text.min(1), input_column_names: names })
  .transform(({ function_name, input_column_names }) => `${quoted(function_name)} ON ${bracketed(input_column_names)}`);

const column = z
  .object({
    name: text,
    type_text: optionalText,
    type_name: optionalText,
    comment: optionalText,
    mask: mask.optional(),
  })
  .transform(({ type_text, type_name, ...rest }) => ({ ...rest, type: type_text ?? type_name ?? '' }));

/** A filter or mask whose function is withheld still shows that it is there. */
function callFields(call: string | undefined, columnsField: string): Fields | undefined {
  if (call === undefined) return undefined;
  const { name, columns } = callIn(call);
  return name ? { function_name: name, [columnsField]: columns } : {};
}

function columnFields({ name, type, comment, mask: masking }: Column, position: number): Fields {
  const typed = type && { type_text: type, type_name: typeNameOf(type) };
  return { name, position, ...typed, comment, mask: callFields(masking, 'using_column_names') };
}

export const tables: Collection = {
  path: `${UC}/tables`,
  listKey: 'tables',
  kinds: ['TABLE', 'VIEW', 'MATERIALIZED VIEW', 'METRIC VIEW'],
  paging: { whole: true },
  browsable: true,
  idField: 'table_id',
  attributes: { properties: freeProperties, data_source_format: text },
  fixed: ['table_type', 'storage_location', 'view_definition', 'row_filter', 'columns'],
  create: z
    .object({
      table_type: z.enum(Object.keys(TABLE_TYPES) as (keyof typeof TABLE_TYPES)[]),
      storage_location: optionalText,
      storage_credential_name: optionalText,
      view_definition: z.string().optional(),
      columns: z.array(column).optional(),
      row_filter: rowFilter.optional(),
    })
    .refine(({ table_type, view_definition }) => ['MANAGED', 'EXTERNAL'].includes(table_type) === !view_definition, {
      path: ['view_definition'],
      error: 'A view or streaming table needs one, and no other table takes one',
    })
    .transform((body) => ({
      ...TABLE_TYPES[body.table_type],
      path: body.storage_location,
      credential: body.storage_credential_name,
      definition: body.view_definition || undefined,
      columns: body.columns,
      rowFilter: body.row_filter,
    })),
  show(seen) {
    const { object, details } = seen;
    const readsOthers = object.kind !== 'TABLE' || object.subtype === 'STREAMING';
    return {
      table_type: tableTypeOf(object),
      columns: details.columns?.map(columnFields),
      storage_location: object.path ?? undefined,
      storage_credential_name: foundationOf(seen, 'STORAGE CREDENTIAL')?.name,
      view_definition: details.definition,
      view_dependencies: readsOthers && !object.sourcesUnknown ? dependenciesOf(seen) : undefined,
      row_filter: callFields(details.rowFilter, 'input_column_names'),
    };
  },
};

/** SQL's LIKE, without a regular expression, which a pattern of many `%` could keep busy for ever. */
function isLike(name: string, pattern: readonly string[]): boolean {
  const letters = [...name];
  let [at, next, wildcard, resumeAt] = [0, 0, -1, 0];
  while (at < letters.length) {
    const token = pattern[next];
    if (token === '%') [wildcard, resumeAt] = [next++, at];
    else if (token === '_' || token?.replace(/^\\(?=.)/, '') === letters[at]) [at, next] = [at + 1, next + 1];
    else if (wildcard >= 0) [next, at] = [wildcard + 1, ++resumeAt];
    else return false;
  }
  return pattern.slice(next).every((token) => token === '%');
}

const likePattern = z
  .string()
  .max(512)
  .optional()
  .transform((pattern): string[] => pattern?.toLowerCase().match(/\\?./gsu) ?? ['%']);

const summariesQuery = z.object({
  ...pageQuery,
  catalog_name: text.min(1),
  schema_name_pattern: likePattern,
  table_name_pattern: likePattern,
});

export const tableEndpoints: Endpoint[] = [
  endpoint('GET', `${UC}/tables/:name/exists`, {}, (caller, { params }) =>
    read(caller, ({ viewer }) => ({
      table_exists: viewer.tryFind({ kind: 'TABLE', name: params.name }) !== undefined,
    })),
  ),
  endpoint('GET', `${UC}/table-summaries`, { query: summariesQuery }, (caller, { query }) =>
    read(caller, ({ viewer, state }) => {
      const root = viewer.find({ kind: 'CATALOG', name: query.catalog_name });
      const admits = (object: Securable): boolean =>
        isLike(object.name, object.kind === 'SCHEMA' ? query.schema_name_pattern : query.table_name_pattern) &&
        !viewer.onlyBrowses(object);
      const page = pageUnder(viewer, { root, kinds: tables.kinds, admits }, query, { usual: 10_000, cap: 10_000 });
      return {
        tables: page.objects.map((object) => ({ full_name: fullName(state, object), table_type: tableTypeOf(object) })),
        next_page_token: page.next_page_token,
      };
    }),
  ),
];
