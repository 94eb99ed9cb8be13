import { z } from 'zod';
import { text } from '@/lib/commands/details';
import { fail } from '@/lib/evaluator/errors';
import { refOf } from '@/lib/evaluator/names';
import { parseInput } from '@/lib/input';
import { UC } from '@/lib/wire/names';
import type { Collection, Fields } from '../collection';
import { enumOf, freeProperties, optionalText, pairsOf, propertiesOf, refuseFields, textMap } from '../fields';

export const connections: Collection = {
  path: `${UC}/connections`,
  listKey: 'connections',
  kinds: ['CONNECTION'],
  paging: { whole: true },
  idField: 'connection_id',
  attributes: { properties: freeProperties },
  fixed: ['connection_type'],
  refused: ['read_only', 'parent'],
  create: z
    .object({ connection_type: text.min(1), options: textMap.default({}) })
    .transform(({ connection_type, options }) => ({
      properties: [...pairsOf({ type: connection_type }), ...pairsOf(options)],
    })),
  update(body, { viewer, object, details }) {
    const { options } = parseInput(z.object({ options: textMap.optional() }), body);
    if (!options) return [];
    const properties = [...pairsOf({ type: propertiesOf(details).type }), ...pairsOf(options)];
    return [{ type: 'setProperties', object: refOf(viewer.state, object), properties }];
  },
  show({ details }) {
    const { type, ...options } = propertiesOf(details);
    return { securable_type: 'CONNECTION', connection_type: type && enumOf(type), options };
  },
};

/** What a field of external metadata becomes when the mask names it and the body leaves it out. */
const CLEARED: Fields = {
  description: '',
  url: '',
  columns: [],
  properties: {},
  owner: undefined,
  system_type: undefined,
  entity_type: undefined,
};

function masked(body: Fields, updateMask: string | undefined): Fields {
  if (!updateMask) fail('INVALID', "The parameter 'update_mask' is required.");
  const fields = updateMask === '*' ? Object.keys(CLEARED) : updateMask.split(',').map((field) => field.trim());
  const unknown = fields.find((field) => !Object.hasOwn(CLEARED, field));
  if (unknown !== undefined)
    fail('INVALID', `'update_mask' takes ${Object.keys(CLEARED).join(', ')}, not '${unknown}'.`);
  return Object.fromEntries(fields.map((field) => [field, body[field] ?? CLEARED[field]]));
}

const timestamp = (at: unknown): string | undefined =>
  typeof at === 'number' ? new Date(at).toISOString() : undefined;

export const externalMetadata: Collection = {
  path: '/api/2.0/lineage-tracking/external-metadata',
  listKey: 'external_metadata',
  kinds: ['EXTERNAL METADATA'],
  idField: 'id',
  attributes: { url: text.transform((url) => url || null), columns: z.array(text), properties: freeProperties },
  unwrap(body, { creating, updateMask }) {
    const fields = creating ? body : masked(body, updateMask);
    return { ...fields, comment: fields.description };
  },
  create: z
    .object({ system_type: text.min(1), entity_type: text.min(1) })
    .transform(({ system_type, entity_type }) => ({
      properties: pairsOf({ system: system_type, entity: entity_type }),
    })),
  update(body, { viewer, object, details }) {
    const given = parseInput(z.object({ system_type: optionalText, entity_type: optionalText }), body);
    if (!given.system_type && !given.entity_type) return [];
    const { system, entity } = propertiesOf(details);
    const properties = pairsOf({ system: given.system_type ?? system, entity: given.entity_type ?? entity });
    return [{ type: 'setProperties', object: refOf(viewer.state, object), properties }];
  },
  show({ details }) {
    const { system = 'OTHER', entity } = propertiesOf(details);
    return { system_type: enumOf(system), entity_type: entity };
  },
  rename: ({ comment, created_at, updated_at, ...fields }) => ({
    ...fields,
    description: comment,
    create_time: timestamp(created_at),
    update_time: timestamp(updated_at),
  }),
};

export const cleanRooms: Collection = {
  path: '/api/2.0/clean-rooms',
  listKey: 'clean_rooms',
  kinds: ['CLEAN ROOM'],
  paging: { usual: 100 },
  unwrap(body, { creating }) {
    const room = parseInput(
      z.looseObject({ remote_detailed_info: z.looseObject({}).default({}) }),
      creating ? body : (body.clean_room ?? {}),
    );
    refuseFields(room.remote_detailed_info, ['collaborators', 'egress_network_policy']);
    return room;
  },
  show: () => ({ status: 'ACTIVE' }),
};
