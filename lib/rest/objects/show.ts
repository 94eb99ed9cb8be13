import { decodeDetails, type Details } from '@/lib/commands/details';
import { visibleDetails } from '@/lib/commands/visible-details';
import { fail } from '@/lib/evaluator/errors';
import type { Detail, Securable } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import { fullName, inWords, levelsOf, refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { metastoreUuid, uuidOf } from '../securable-type';
import { auditsOf, type Audit } from './audit';
import type { Collection, Fields, Options, Seen } from './collection';

export function seenBy(viewer: Viewer, object: Securable, details: Details): Seen {
  return { viewer, object, details: visibleDetails(viewer, object, details) };
}

export async function readSeen({ viewer, store }: Reader, objects: readonly Securable[]): Promise<Seen[]> {
  const rows = new Map(objects.map(({ id }): [number, Detail[]] => [id, []]));
  for (const row of await store.readDetails([...rows.keys()])) rows.get(row.securableId)?.push(row);
  return objects.map((object) => seenBy(viewer, object, decodeDetails(rows.get(object.id) ?? [])));
}

/** A collection's own kinds, under a word that may name more: FUNCTION also finds a model. */
export function findIn({ kinds }: Pick<Collection, 'kinds'>, viewer: Viewer, name: string): Securable {
  const found = kinds.map((kind) => viewer.tryFind({ kind, name })).find((object) => object !== undefined);
  const ref: ObjectRef = { kind: kinds[0], name };
  const object = found ?? viewer.find(ref);
  if ((kinds as readonly string[]).includes(object.kind)) return object;
  return fail('NOT_FOUND', `There is no ${inWords(ref)}. Did you mean ${inWords(refOf(viewer.state, object))}?`);
}

export function requireMoreThanBrowse(viewer: Viewer, object: Securable): void {
  if (!viewer.onlyBrowses(object)) return;
  const name = inWords(refOf(viewer.state, object));
  fail('PERMISSION_DENIED', `You have only BROWSE on ${name}. Ask with include_browse=true.`);
}

export function namesOf({ state }: Viewer, object: Securable): Fields {
  const [catalog, schema] = levelsOf(state, object).slice(0, -1);
  return {
    name: object.name,
    full_name: fullName(state, object),
    catalog_name: catalog?.name,
    schema_name: schema?.name,
    owner: object.ownerId === null ? undefined : state.principal(object.ownerId).name,
    metastore_id: metastoreUuid(state),
  };
}

function isolationOf({ kind, isolated }: Securable): string | undefined {
  if (!rulesOf(kind).bindable) return undefined;
  return `${kind === 'CATALOG' ? '' : 'ISOLATION_MODE_'}${isolated ? 'ISOLATED' : 'OPEN'}`;
}

export function fieldsOf(collection: Collection, seen: Seen, options: Options): Fields {
  const { viewer, object, details } = seen;
  return {
    ...Object.fromEntries(Object.keys(collection.attributes ?? {}).map((key) => [key, details.attributes?.[key]])),
    ...namesOf(viewer, object),
    ...(collection.idField && { [collection.idField]: uuidOf(object.id) }),
    comment: details.comment,
    isolation_mode: isolationOf(object),
    browse_only: collection.browsable && viewer.onlyBrowses(object),
    ...collection.show?.(seen, options),
  };
}

export function replyOf(collection: Collection, fields: Fields, audit: Audit | undefined, options: Options): Fields {
  const reply = {
    ...fields,
    ...audit,
    ...(options.omit_columns && { columns: undefined }),
    ...(options.omit_properties && { properties: undefined }),
    ...(options.omit_username && { owner: undefined, created_by: undefined, updated_by: undefined }),
  };
  return collection.rename?.(reply) ?? reply;
}

/** Who made and changed an object is part of its history, which takes READ METADATA. */
export async function showAll(
  collection: Collection,
  reader: Reader,
  objects: readonly Securable[],
  options: Options,
): Promise<Fields[]> {
  const audited = objects.filter((object) => reader.viewer.readsMetadata(object)).map(({ id }) => id);
  const audits = await auditsOf(reader.store, audited);
  return (await readSeen(reader, objects)).map((seen) =>
    replyOf(collection, fieldsOf(collection, seen, options), audits.get(seen.object.id), options),
  );
}
