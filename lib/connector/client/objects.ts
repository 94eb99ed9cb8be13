import { z } from 'zod';
import { MAX_TEXT_LENGTH, type Column } from '@/lib/commands/details';
import type { Securable } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import { quoteName, type ObjectRef } from '@/lib/evaluator/names';
import { normalPath } from '@/lib/evaluator/paths';
import { routineInfo } from '@/lib/wire/routine';
import type { Collection } from './collections';

/** The sections of an object's description that are upstream's. All others, such as request policies, are local. */
export interface MirroredDetails {
  comment?: string;
  columns?: Column[];
  definition?: string;
  rowFilter?: string;
}

/** One object as upstream describes it. */
export interface UpstreamObject extends Pick<
  Securable,
  'kind' | 'subtype' | 'name' | 'isolated' | 'path' | 'filtered'
> {
  /** The name in upstream's letter case, if that is not the lower. */
  spelling?: string;
  /** Databricks made the catalog and runs it: for people to use, or only for itself. */
  builtIn?: 'SYSTEM' | 'INTERNAL';
  /** Upstream's id, where the kind has one. */
  key?: string;
  owner?: string;
  /** The token sees it only through BROWSE, so most fields are missing. */
  browseOnly: boolean;
  /** What a view or routine uses; undefined when upstream did not say. */
  sources?: ObjectRef[];
  builtOn?: ObjectRef[];
  /** What a share holds, if it was asked for. */
  assets?: ObjectRef[];
  /** `MirroredDetails` as JSON, which takes far less memory while a sync holds every object's. */
  details?: string;
}

/** Text as both databases can store it. The open-source server sends null for what Databricks leaves out. */
export const storedText = z
  .string()
  .transform((value) => value.slice(0, MAX_TEXT_LENGTH).replace(/[\0\p{Surrogate}]/gu, ''));
export const maybeText = storedText.nullish().transform((value) => value || undefined);

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

const names = listOf(storedText);
const dependencies = z
  .object({
    dependencies: listOf(
      z.object({
        table: z.object({ table_full_name: storedText }).nullish(),
        function: z.object({ function_full_name: storedText }).nullish(),
      }),
    ),
  })
  .nullish();

const wireObject = z.looseObject({
  name: storedText,
  id: maybeText,
  owner: maybeText,
  comment: maybeText,
  description: maybeText,
  browse_only: z.boolean().nullish(),
  isolation_mode: maybeText,
  catalog_type: maybeText,
  table_type: maybeText,
  volume_type: maybeText,
  security_type: maybeText,
  routine_body: maybeText,
  purpose: maybeText,
  url: maybeText,
  storage_root: maybeText,
  storage_location: maybeText,
  credential_name: maybeText,
  storage_credential_name: maybeText,
  connection_name: maybeText,
  provider_name: maybeText,
  view_definition: maybeText,
  view_dependencies: dependencies,
  routine_dependencies: dependencies,
  row_filter: z.object({ function_name: maybeText, input_column_names: names }).nullish(),
  columns: listOf(
    z.union([
      z.object({
        name: storedText,
        type_text: maybeText,
        comment: maybeText,
        mask: z.object({ function_name: maybeText, using_column_names: names }).nullish(),
      }),
      // External metadata's are bare names.
      storedText.transform((name) => ({ name, type_text: undefined, comment: undefined, mask: undefined })),
    ]),
  ),
  objects: z.array(z.object({ name: storedText, data_object_type: maybeText })).nullish(),
});
type WireObject = z.output<typeof wireObject>;

const VIEW_KINDS = ['VIEW', 'MATERIALIZED_VIEW', 'METRIC_VIEW'];
const BUILT_IN: Record<string, UpstreamObject['builtIn']> = { SYSTEM_CATALOG: 'SYSTEM', INTERNAL_CATALOG: 'INTERNAL' };
const CATALOG_SUBTYPES: Record<string, string> = { FOREIGN_CATALOG: 'FOREIGN', DELTASHARING_CATALOG: 'SHARED' };

function kindOf(wire: WireObject, { kinds: [kind] }: Collection): Pick<Securable, 'kind' | 'subtype'> {
  const { table_type: type = '' } = wire;
  if (kind === 'TABLE' && VIEW_KINDS.includes(type)) return { kind: type.replace('_', ' '), subtype: null };
  if (kind === 'CATALOG') return { kind, subtype: CATALOG_SUBTYPES[wire.catalog_type ?? ''] ?? 'STANDARD' };
  if (kind === 'FUNCTION' && wire.security_type === 'INVOKER') return { kind: 'PROCEDURE', subtype: 'INVOKER' };
  if (kind === 'SERVICE CREDENTIAL' && wire.purpose === 'STORAGE') return { kind: 'STORAGE CREDENTIAL', subtype: null };
  const said = wire.volume_type ?? type;
  return { kind, subtype: rulesOf(kind).subtypes?.find((subtype) => said.startsWith(subtype)) ?? null };
}

function pathOf(wire: WireObject, kind: string, subtype: string | null): string | null {
  const isContainer = kind === 'CATALOG' || kind === 'SCHEMA';
  const external = subtype === 'EXTERNAL' ? wire.storage_location : undefined;
  return normalPath((kind === 'EXTERNAL LOCATION' ? wire.url : isContainer ? wire.storage_root : external) ?? '');
}

function sourcesOf(wire: WireObject): ObjectRef[] | undefined {
  const listed = wire.view_dependencies ?? wire.routine_dependencies;
  // A body in another language cannot use the catalog.
  if (!listed) return wire.routine_body === 'EXTERNAL' ? [] : undefined;
  return listed.dependencies.flatMap(({ table, function: routine }) => [
    ...(table ? [{ kind: 'TABLE', name: table.table_full_name.toLowerCase() }] : []),
    ...(routine ? [{ kind: 'FUNCTION', name: routine.function_full_name.toLowerCase() }] : []),
  ]);
}

function builtOnOf(wire: WireObject): ObjectRef[] | undefined {
  const refs = Object.entries({
    'STORAGE CREDENTIAL': wire.credential_name ?? wire.storage_credential_name,
    CONNECTION: wire.connection_name,
    PROVIDER: wire.provider_name,
  }).flatMap(([kind, name]) => (name ? { kind, name } : []));
  return refs.length > 0 ? refs : undefined;
}

/** A filter or mask as SQL writes it. Its function may be withheld. */
function callInSql(name: string | undefined, words: string, columns: string[]): string {
  const called = name?.split('.').map(quoteName).join('.') ?? '(withheld)';
  return columns.length > 0 || words === 'ON' ? `${called} ${words} (${columns.map(quoteName).join(', ')})` : called;
}

/** The same fields that create a function here describe one there. */
function routineInSql(wire: Record<string, unknown>): string | undefined {
  if (!wire.routine_definition) return undefined;
  return maybeText.parse(routineInfo.safeParse(wire).data?.definition);
}

function detailsOf({ columns, row_filter: filter, ...wire }: WireObject): MirroredDetails {
  const shown = columns.map(({ name, type_text = '', comment, mask }) => ({
    name,
    type: type_text,
    ...(comment && { comment }),
    ...(mask && { mask: callInSql(mask.function_name, 'USING COLUMNS', mask.using_column_names) }),
  }));
  return {
    comment: wire.comment ?? wire.description,
    columns: shown.length > 0 ? shown : undefined,
    definition: wire.view_definition ?? routineInSql(wire),
    rowFilter: filter ? callInSql(filter.function_name, 'ON', filter.input_column_names) : undefined,
  };
}

function assetKindOf(type = 'TABLE'): string {
  return type === 'SCHEMA' || type === 'VOLUME' ? type : type === 'MODEL' || type === 'FUNCTION' ? 'FUNCTION' : 'TABLE';
}

export function objectIn(collection: Collection): z.ZodType<UpstreamObject> {
  return wireObject.transform((wire) => {
    const { kind, subtype } = kindOf(wire, collection);
    const id = wire[collection.idField ?? 'id'] ?? wire.id;
    const name = wire.name.toLowerCase();
    const builtIn = kind === 'CATALOG' && BUILT_IN[wire.catalog_type ?? ''];
    return {
      kind,
      subtype,
      name,
      ...(name !== wire.name && { spelling: wire.name }),
      ...(builtIn && { builtIn }),
      key: typeof id === 'string' && id !== '' ? id : undefined,
      owner: wire.owner,
      isolated: wire.isolation_mode?.endsWith('ISOLATED') ?? false,
      path: pathOf(wire, kind, subtype),
      filtered: Boolean(wire.row_filter) || wire.columns.some(({ mask }) => mask),
      browseOnly: wire.browse_only ?? false,
      sources: sourcesOf(wire),
      builtOn: builtOnOf(wire),
      assets: wire.objects
        ?.filter(({ data_object_type }) => data_object_type !== 'NOTEBOOK_FILE')
        .map(({ name, data_object_type }) => ({ kind: assetKindOf(data_object_type), name })),
      details: JSON.stringify(detailsOf(wire)),
    };
  });
}
