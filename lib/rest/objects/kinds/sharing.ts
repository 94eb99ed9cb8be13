import { z } from 'zod';
import { text } from '@/lib/commands/details';
import type { Command } from '@/lib/commands/schema';
import { fail } from '@/lib/evaluator/errors';
import type { Securable } from '@/lib/evaluator/facts';
import { fullName, refOf } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { read } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';
import { RELATIONS } from '@/lib/overview/relations';
import { UC } from '@/lib/wire/names';
import { endpoint, type Endpoint } from '../../endpoint';
import { pageQuery, restPage } from '../../paging';
import type { Collection, Fields, Seen } from '../collection';
import { enumOf, freeProperties, optionalText, propertiesOf, refuseFields } from '../fields';
import { readSeen } from '../show';

/** The word that finds each `data_object_type`. */
const ASSET_WORDS = {
  TABLE: 'TABLE',
  VIEW: 'VIEW',
  MATERIALIZED_VIEW: 'MATERIALIZED VIEW',
  STREAMING_TABLE: 'TABLE',
  FOREIGN_TABLE: 'TABLE',
  SCHEMA: 'SCHEMA',
  VOLUME: 'VOLUME',
  FUNCTION: 'FUNCTION',
  MODEL: 'MODEL',
};

const shareUpdate = z.object({
  action: z.enum(['ADD', 'REMOVE', 'UPDATE']),
  data_object: z.looseObject({
    name: text.min(1),
    data_object_type: z.enum(Object.keys(ASSET_WORDS) as (keyof typeof ASSET_WORDS)[]).optional(),
    shared_as: optionalText,
    string_shared_as: optionalText,
  }),
});

/** A recipient knows an asset by its name without the catalog. */
const sharedAs = (name: string): string => name.slice(name.indexOf('.') + 1).toLowerCase();

function refuseSharingOptions(asset: z.output<typeof shareUpdate>['data_object']): void {
  const options = {
    ...asset,
    shared_as: [asset.shared_as, asset.string_shared_as].some((as) => as && as.toLowerCase() !== sharedAs(asset.name)),
    history_data_sharing_status: asset.history_data_sharing_status === 'ENABLED',
  };
  refuseFields(options, ['partitions', 'shared_as', 'cdf_enabled', 'start_version', 'history_data_sharing_status']);
}

function assetCommands(body: Fields, { viewer, object }: Seen): Command[] {
  const { updates } = parseInput(z.object({ updates: z.array(shareUpdate).max(10_000).default([]) }), body);
  const held = new Map(viewer.assetsOf(object).map((asset) => [fullName(viewer.state, asset), asset.kind]));
  return updates.map(({ action, data_object: asset }) => {
    const { name, data_object_type: type } = asset;
    const heldKind = held.get(name.toLowerCase());
    if (action !== 'REMOVE') refuseSharingOptions(asset);
    if (action === 'UPDATE' && !heldKind) fail('NOT_FOUND', `The share holds no '${name}' that you can see.`);
    const kind = type ? ASSET_WORDS[type] : (heldKind ?? (name.split('.').length === 2 ? 'SCHEMA' : 'TABLE'));
    return {
      type: 'setAsset',
      object: refOf(viewer.state, object),
      asset: { kind, name },
      present: action !== 'REMOVE',
    };
  });
}

function assetTypeOf({ kind, subtype }: Securable): string {
  if (subtype === 'STREAMING' || subtype === 'FOREIGN') return `${subtype}_TABLE`;
  return kind === 'METRIC VIEW' ? 'VIEW' : enumOf(kind);
}

function assetsOf({ viewer, object }: Seen): Fields[] {
  return viewer
    .assetsOf(object)
    .map((asset) => {
      const name = fullName(viewer.state, asset);
      return { name, data_object_type: assetTypeOf(asset), shared_as: sharedAs(name), status: 'ACTIVE' };
    })
    .sort((a, b) => compareText(a.name, b.name));
}

export const shares: Collection = {
  path: `${UC}/shares`,
  listKey: 'shares',
  kinds: ['SHARE'],
  paging: { whole: true },
  refused: ['storage_root'],
  update: assetCommands,
  show: (seen, { include_shared_data }) => ({ objects: include_shared_data ? assetsOf(seen) : undefined }),
};

const authentication = z.enum(['TOKEN', 'DATABRICKS', 'OIDC_FEDERATION', 'OAUTH_CLIENT_CREDENTIALS']);

export const recipients: Collection = {
  path: `${UC}/recipients`,
  listKey: 'recipients',
  kinds: ['RECIPIENT'],
  paging: { whole: true },
  idField: 'id',
  attributes: {
    authentication_type: authentication,
    data_recipient_global_metastore_id: text,
    properties_kvpairs: z
      .object({ properties: freeProperties.default(null) })
      .transform(({ properties }) => properties),
  },
  fixed: ['authentication_type', 'data_recipient_global_metastore_id'],
  refused: ['ip_access_list', 'expiration_time'],
  show({ details }) {
    const properties = details.attributes?.properties_kvpairs;
    return { properties_kvpairs: properties && { properties } };
  },
};

export const providers: Collection = {
  path: `${UC}/providers`,
  listKey: 'providers',
  kinds: ['PROVIDER'],
  paging: { whole: true },
  attributes: { authentication_type: authentication },
};

export const sharingEndpoints: Endpoint[] = [
  // Grantline never calls a provider, so it knows only the shares that catalogs were made from.
  endpoint('GET', `${UC}/providers/:name/shares`, { query: z.object(pageQuery) }, (caller, { params, query }) =>
    read(caller, async (reader) => {
      const provider = reader.viewer.find({ kind: 'PROVIDER', name: params.name });
      const catalogs = await readSeen(reader, RELATIONS.builtOnIt(reader.viewer, provider));
      const names = [...new Set(catalogs.flatMap(({ details }) => propertiesOf(details).share ?? []))].sort(
        compareText,
      );
      const { items, next_page_token } = restPage(names, query, (name) => name, { whole: true });
      return { shares: items.map((name) => ({ name })), next_page_token };
    }),
  ),
];
