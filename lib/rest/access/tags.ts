import { z } from 'zod';
import { findColumn } from '@/lib/commands/columns';
import { decodeDetails, type Details, type Pair } from '@/lib/commands/details';
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import { fail } from '@/lib/evaluator/errors';
import type { ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { read, write, type Caller } from '@/lib/gate/gate';
import { UC } from '@/lib/wire/names';
import { endpoint, type Endpoint } from '../endpoint';
import { pageQuery, restPage } from '../paging';
import { maskQuery } from './update-mask';

const BASE = `${UC}/entity-tag-assignments`;
const ONE_TAG = `${BASE}/:type/:name/tags/:key*`;

const KIND_OF_ENTITY: ReadonlyMap<string, string> = new Map([
  ['catalogs', 'CATALOG'],
  ['schemas', 'SCHEMA'],
  ['tables', 'TABLE'],
  ['columns', 'TABLE'],
  ['volumes', 'VOLUME'],
]);

interface Entity {
  type: string;
  name: string;
}

/** An entity as the commands name it. */
function targetOf(entity: Entity): { object: ObjectRef; column?: string } {
  const type = entity.type.toLowerCase();
  const kind =
    KIND_OF_ENTITY.get(type) ??
    fail('INVALID', `'${entity.type}' is not one of these entity types: ${[...KIND_OF_ENTITY.keys()].join(', ')}.`);
  if (type !== 'columns') return { object: { kind, name: entity.name } };
  const parts = entity.name.split('.');
  if (parts.length < 4) fail('INVALID', "A column's name has four parts: catalog.schema.table.column.");
  // A column's own name may hold dots.
  return { object: { kind, name: parts.slice(0, 3).join('.') }, column: parts.slice(3).join('.') };
}

function tagsIn(details: Details, column: string | undefined): Pair[] {
  return (column === undefined ? details : findColumn(details.columns ?? [], column)).tags ?? [];
}

function readTags(caller: Caller, entity: Entity): Promise<Pair[]> {
  const { object, column } = targetOf(entity);
  return read(caller, async ({ viewer, store }) =>
    tagsIn(decodeDetails(await store.readDetails([viewer.find(object).id])), column),
  );
}

async function draftedTags(draft: Draft, entity: Entity): Promise<Pair[]> {
  const { object, column } = targetOf(entity);
  return tagsIn(await draft.details(draft.viewer().find(object).id), column);
}

function requireTag(tags: Pair[], { name }: Entity, key: string): Pair {
  return tags.find((tag) => tag.key === key) ?? fail('NOT_FOUND', `There is no tag '${key}' on ${name}.`);
}

function shown({ type, name }: Entity, { key, value }: Pair): object {
  return { entity_type: type.toLowerCase(), entity_name: name, tag_key: key, tag_value: value || undefined };
}

const valueBody = z.object({ tag_value: z.string().nullish() });
const createBody = valueBody.extend({ entity_type: z.string(), entity_name: z.string(), tag_key: z.string() });

export const tagEndpoints: Endpoint[] = [
  endpoint('POST', BASE, { body: createBody }, async (caller, { body }) => {
    const entity = { type: body.entity_type, name: body.entity_name };
    const tag = { key: body.tag_key, value: body.tag_value ?? '' };
    await write(caller, async (draft) => {
      const isTaken = (await draftedTags(draft, entity)).some(({ key }) => key === tag.key);
      // First, since a refusal ranks above the key being taken.
      await runCommand(draft, { type: 'setTags', ...targetOf(entity), tags: [tag] });
      if (isTaken) fail('ALREADY_EXISTS', `There is already a tag '${tag.key}' on ${entity.name}.`);
    });
    return shown(entity, tag);
  }),
  endpoint('GET', `${BASE}/:type/:name/tags`, { query: z.object(pageQuery) }, async (caller, { params, query }) => {
    const tags = (await readTags(caller, params)).sort((a, b) => compareText(a.key, b.key));
    const { items, next_page_token } = restPage(tags, query, ({ key }) => key);
    return { tag_assignments: items.map((tag) => shown(params, tag)), next_page_token };
  }),
  endpoint('GET', ONE_TAG, {}, async (caller, { params }) =>
    shown(params, requireTag(await readTags(caller, params), params, params.key)),
  ),
  endpoint('PATCH', ONE_TAG, { query: maskQuery('tag_value'), body: valueBody }, async (caller, { params, body }) => {
    const tag = { key: params.key, value: body.tag_value ?? '' };
    await write(caller, async (draft) => {
      requireTag(await draftedTags(draft, params), params, tag.key);
      await runCommand(draft, { type: 'setTags', ...targetOf(params), tags: [tag] });
    });
    return shown(params, tag);
  }),
  endpoint('DELETE', ONE_TAG, {}, async (caller, { params }) => {
    await write(caller, async (draft) => {
      requireTag(await draftedTags(draft, params), params, params.key);
      await runCommand(draft, { type: 'unsetTags', ...targetOf(params), keys: [params.key] });
    });
  }),
];
