import { z } from 'zod';
import { text, type ModelAlias } from '@/lib/commands/details';
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { noSuchVersion } from '@/lib/commands/versions';
import { fail } from '@/lib/evaluator/errors';
import type { ObjectRef } from '@/lib/evaluator/names';
import { read, write, type Caller } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';
import { UC } from '@/lib/wire/names';
import { endpoint, flag, type Endpoint } from '../../endpoint';
import { pageQuery, restPage } from '../../paging';
import type { Collection, Fields, Seen } from '../collection';
import { namesOf, readSeen, requireMoreThanBrowse, seenBy } from '../show';

const MODELS = `${UC}/models` as const;
const VERSION = `${MODELS}/:name/versions/:version` as const;
const ALIAS = `${MODELS}/:name/aliases/:alias` as const;

const aliasFields = ({ alias, version }: ModelAlias): Fields => ({ alias_name: alias, version_num: version });

export const models: Collection = {
  path: MODELS,
  listKey: 'registered_models',
  kinds: ['MODEL'],
  paging: { cap: 10_000 },
  browsable: true,
  listsAnywhere: true,
  refused: ['storage_location'],
  show: ({ details }, { include_aliases }) => ({
    aliases: include_aliases ? details.aliases?.map(aliasFields) : undefined,
  }),
};

const modelRef = (name: string): ObjectRef => ({ kind: 'MODEL', name });
const versionParam = z.object({ version: z.coerce.number<string>().int().min(1) });
const readQuery = z.object({ include_browse: flag, include_aliases: flag });

function versionFields({ viewer, object, details }: Seen, number: number, withAliases?: boolean): Fields {
  const found = details.versions?.find(({ version }) => version === number) ?? noSuchVersion(number);
  const { catalog_name, schema_name, metastore_id } = namesOf(viewer, object);
  return {
    model_name: object.name,
    catalog_name,
    schema_name,
    metastore_id,
    version: number,
    status: 'READY',
    comment: found.comment,
    created_at: found.createdAt,
    aliases: withAliases ? details.aliases?.filter(({ version }) => version === number).map(aliasFields) : undefined,
  };
}

function readModel(
  caller: Caller,
  name: string,
  query: { include_browse?: boolean },
  show: (seen: Seen) => Fields,
): Promise<Fields> {
  return read(caller, async (reader) => {
    const model = reader.viewer.find(modelRef(name));
    if (!query.include_browse) requireMoreThanBrowse(reader.viewer, model);
    return show((await readSeen(reader, [model]))[0] as Seen);
  });
}

async function seenIn(draft: Draft, name: string): Promise<Seen> {
  const viewer = draft.viewer();
  const model = viewer.find(modelRef(name));
  return seenBy(viewer, model, await draft.details(model.id));
}

async function change(caller: Caller, command: Command): Promise<void> {
  await write(caller, (draft) => runCommand(draft, command));
}

const newVersion = z.object({ catalog_name: text, schema_name: text, model_name: text, comment: text.optional() });

export const modelEndpoints: Endpoint[] = [
  endpoint('GET', `${MODELS}/:name/versions`, { query: readQuery.extend(pageQuery) }, (caller, { params, query }) =>
    readModel(caller, params.name, query, (seen) => {
      const keyOf = ({ version }: { version: number }): string => String(version).padStart(16, '0');
      const { items, next_page_token } = restPage(seen.details.versions ?? [], query, keyOf, { usual: 100 });
      const page = { ...seen, details: { ...seen.details, versions: items } };
      return {
        model_versions: items.map(({ version }) => versionFields(page, version, query.include_aliases)),
        next_page_token,
      };
    }),
  ),
  // Databricks leaves this to MLflow. The call is open-source Unity Catalog's.
  endpoint('POST', `${MODELS}/versions`, { body: newVersion }, async (caller, { body }) => {
    const name = `${body.catalog_name}.${body.schema_name}.${body.model_name}`;
    const { result } = await write(caller, async (draft) => {
      await runCommand(draft, { type: 'addVersion', object: modelRef(name), comment: body.comment });
      const seen = await seenIn(draft, name);
      // Its author may hear of it without being allowed to list the others.
      const { versions = [] } = await draft.details(seen.object.id);
      return versionFields({ ...seen, details: { versions } }, versions.length);
    });
    return result;
  }),
  endpoint('GET', VERSION, { query: readQuery }, (caller, { params, query }) =>
    readModel(caller, params.name, query, (seen) =>
      versionFields(seen, parseInput(versionParam, params).version, query.include_aliases),
    ),
  ),
  endpoint('PATCH', VERSION, { body: z.object({ comment: text.optional() }) }, async (caller, { params, body }) => {
    const { version } = parseInput(versionParam, params);
    const { result } = await write(caller, async (draft) => {
      if (body.comment !== undefined) {
        await runCommand(draft, { type: 'comment', object: modelRef(params.name), version, text: body.comment });
      }
      return versionFields(await seenIn(draft, params.name), version);
    });
    return result;
  }),
  endpoint('DELETE', VERSION, {}, (caller, { params }) =>
    change(caller, {
      type: 'setVersion',
      object: modelRef(params.name),
      ...parseInput(versionParam, params),
      present: false,
    }),
  ),
  endpoint('GET', ALIAS, { query: readQuery }, (caller, { params, query }) =>
    readModel(caller, params.name, query, (seen) => {
      const found = seen.details.aliases?.find(({ alias }) => alias === params.alias.toLowerCase());
      if (!found) fail('NOT_FOUND', `There is no alias '${params.alias}' that you can see.`);
      return versionFields(seen, found.version, query.include_aliases);
    }),
  ),
  endpoint('PUT', ALIAS, { body: z.object({ version_num: z.int() }) }, async (caller, { params, body }) => {
    const alias = { alias: params.alias.toLowerCase(), version: body.version_num };
    await change(caller, { type: 'setAlias', object: modelRef(params.name), ...alias });
    return aliasFields(alias);
  }),
  endpoint('DELETE', ALIAS, {}, (caller, { params }) =>
    change(caller, { type: 'setAlias', object: modelRef(params.name), alias: params.alias, version: null }),
  ),
];
