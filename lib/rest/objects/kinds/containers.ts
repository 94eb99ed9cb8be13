import { z } from 'zod';
import { levelsOf } from '@/lib/evaluator/names';
import { UC } from '@/lib/wire/names';
import type { Collection, Fields, Seen } from '../collection';
import { foundationOf, freeProperties, optionalText, pairsOf, propertiesOf, textMap } from '../fields';

const CATALOG_TYPES: Record<string, string> = { FOREIGN: 'FOREIGN_CATALOG', SHARED: 'DELTASHARING_CATALOG' };

const attributes = {
  properties: freeProperties,
  enable_predictive_optimization: z.enum(['ENABLE', 'DISABLE', 'INHERIT']),
};

function containerFields({ viewer, object }: Seen): Fields {
  const [catalog] = levelsOf(viewer.state, object);
  return {
    catalog_type: CATALOG_TYPES[catalog?.subtype ?? ''] ?? 'MANAGED_CATALOG',
    storage_root: object.path ?? undefined,
    storage_location: object.path ?? undefined,
  };
}

export const catalogs: Collection = {
  path: `${UC}/catalogs`,
  listKey: 'catalogs',
  kinds: ['CATALOG'],
  paging: { whole: true },
  browsable: true,
  attributes,
  fixed: ['storage_root', 'connection_name', 'provider_name', 'share_name', 'options'],
  create: z
    .object({
      storage_root: optionalText,
      connection_name: optionalText,
      provider_name: optionalText,
      share_name: optionalText,
      options: textMap.default({}),
    })
    .refine((body) => !body.provider_name === !body.share_name, 'Give both provider_name and share_name, or neither')
    .transform(({ storage_root, connection_name, provider_name, share_name, options }) => ({
      path: storage_root,
      connection: connection_name,
      share: provider_name && share_name ? { provider: provider_name, name: share_name } : undefined,
      authorizedPaths: options.authorized_paths?.split(',').map((path) => path.trim()),
      properties: pairsOf(options),
    })),
  show(seen) {
    const { properties = [] } = seen.details;
    const paths = properties.filter(({ key }) => key === 'authorized path').map(({ value }) => value);
    const { share, ...options } = propertiesOf(seen.details);
    return {
      ...containerFields(seen),
      securable_type: 'CATALOG',
      connection_name: foundationOf(seen, 'CONNECTION')?.name,
      provider_name: foundationOf(seen, 'PROVIDER')?.name,
      share_name: share,
      options:
        Object.keys(options).length > 0
          ? { ...options, 'authorized path': undefined, authorized_paths: paths.join(',') || undefined }
          : undefined,
    };
  },
};

export const schemas: Collection = {
  path: `${UC}/schemas`,
  listKey: 'schemas',
  kinds: ['SCHEMA'],
  paging: { whole: true },
  browsable: true,
  idField: 'schema_id',
  attributes,
  fixed: ['storage_root'],
  create: z.object({ storage_root: optionalText }).transform(({ storage_root }) => ({ path: storage_root })),
  show: containerFields,
};
