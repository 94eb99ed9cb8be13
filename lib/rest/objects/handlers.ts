import { z } from 'zod';
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { KIND_RULES } from '@/lib/evaluator/kinds';
import { refOf } from '@/lib/evaluator/names';
import { reachFrom } from '@/lib/evaluator/requirements';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, write, type Caller, type Reader } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';
import { endpoint, flag, type Endpoint } from '../endpoint';
import { pageQuery } from '../paging';
import { replyIfWaiting } from '../waiting';
import { auditsOf } from './audit';
import { createObject, updateObject } from './change';
import type { Collection, Fields } from './collection';
import { optionalText } from './fields';
import { fieldsOf, findIn, namesOf, replyOf, requireMoreThanBrowse, seenBy, showAll } from './show';
import { pageUnder } from './walk';

const getQuery = z.object({ include_browse: flag, include_aliases: flag, include_shared_data: flag });
const listQuery = z.object({
  ...pageQuery,
  catalog_name: optionalText,
  schema_name: optionalText,
  purpose: z.enum(['STORAGE', 'SERVICE']).optional(),
  include_browse: flag,
  include_unbound: flag,
  omit_columns: flag,
  omit_properties: flag,
  omit_username: flag,
});
type ListQuery = z.output<typeof listQuery>;

const anyFields = z.looseObject({});

function rootOf({ kinds, listsAnywhere }: Collection, viewer: Viewer, query: ListQuery): Securable {
  const { parent } = KIND_RULES[kinds[0]];
  const { catalog_name: catalog, schema_name: schema } = query;
  if (parent === 'METASTORE' || (listsAnywhere && !catalog && !schema)) return viewer.state.securable(METASTORE_ID);
  if (!catalog) fail('INVALID', "The parameter 'catalog_name' is required.");
  if (parent === 'CATALOG' || (listsAnywhere && !schema)) return viewer.find({ kind: 'CATALOG', name: catalog });
  if (!schema) fail('INVALID', "The parameter 'schema_name' is required.");
  return viewer.find({ kind: 'SCHEMA', name: `${catalog}.${schema}` });
}

async function list(collection: Collection, reader: Reader, query: ListQuery): Promise<Fields> {
  const { viewer, state } = reader;
  const { workspace } = viewer.context;
  const isUnbound = (object: Securable): boolean =>
    workspace !== null && object.parentId === METASTORE_ID && reachFrom(state, workspace.id, object) === 'UNBOUND';
  const admits = (object: Securable): boolean =>
    (!query.purpose || object.kind === `${query.purpose} CREDENTIAL`) &&
    (query.include_unbound || !isUnbound(object)) &&
    (query.include_browse || !collection.browsable || !viewer.onlyBrowses(object));
  const search = { root: rootOf(collection, viewer, query), kinds: collection.kinds, admits };
  const { objects, next_page_token } = pageUnder(viewer, search, query, collection.paging);
  return { [collection.listKey]: await showAll(collection, reader, objects, query), next_page_token };
}

/** The reply is the object as this write left it. Someone who has just given it away gets its names alone. */
async function save(
  collection: Collection,
  caller: Caller,
  plan: (draft: Draft) => Promise<number>,
): Promise<Fields | Response> {
  const options = { include_aliases: true, include_shared_data: true };
  const written = await write(caller, async (draft) => {
    const object = draft.state.securable(await plan(draft));
    const viewer = draft.viewer();
    const fields = viewer.sees(object)
      ? fieldsOf(collection, seenBy(viewer, object, await draft.details(object.id)), options)
      : namesOf(viewer, object);
    return { id: object.id, fields, audited: viewer.readsMetadata(object) ? [object.id] : [] };
  });
  const { result } = written;
  const waited = await replyIfWaiting(caller, written, async (reader) => {
    const [present] = await showAll(collection, reader, [reader.state.securable(result.id)], options);
    return present as Fields;
  });
  if (waited) return waited;
  const [audit] = (await auditsOf(caller.store, result.audited)).values();
  return replyOf(collection, result.fields, audit, options);
}

export function collectionEndpoints(collection: Collection): Endpoint[] {
  const { path } = collection;
  const item = `${path}/:name` as '/:name';
  const unwrapped = (body: Fields, creating: boolean, updateMask?: string): Fields =>
    collection.unwrap ? parseInput(anyFields, collection.unwrap(body, { creating, updateMask })) : body;
  return [
    endpoint('GET', path, { query: listQuery }, (caller, { query }) =>
      read(caller, (reader) => list(collection, reader, query)),
    ),
    endpoint('POST', path, { body: anyFields }, (caller, { body }) =>
      save(collection, caller, (draft) => createObject(collection, draft, unwrapped(body, true))),
    ),
    endpoint('GET', item, { query: getQuery }, (caller, { params, query }) =>
      read(caller, async (reader) => {
        const object = findIn(collection, reader.viewer, params.name);
        if (collection.browsable && !query.include_browse) requireMoreThanBrowse(reader.viewer, object);
        return (await showAll(collection, reader, [object], query))[0];
      }),
    ),
    endpoint('PATCH', item, { query: z.object({ update_mask: optionalText }), body: anyFields }, (caller, call) =>
      save(collection, caller, (draft) =>
        updateObject(collection, draft, call.params.name, unwrapped(call.body, false, call.query.update_mask)),
      ),
    ),
    endpoint('DELETE', item, { query: z.object({ force: flag }) }, async (caller, { params, query }) => {
      await write(caller, (draft) => {
        const object = refOf(draft.state, findIn(collection, draft.viewer(), params.name));
        return runCommand(draft, { type: 'drop', object, cascade: query.force });
      });
    }),
  ];
}
