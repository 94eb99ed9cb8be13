import { z } from 'zod';
import { text, type Pair } from '@/lib/commands/details';
import { fail } from '@/lib/evaluator/errors';
import { refOf } from '@/lib/evaluator/names';
import { parseInput } from '@/lib/input';
import { UC } from '@/lib/wire/names';
import { uuidOf } from '../../securable-type';
import type { Collection, Fields, Seen } from '../collection';
import { foundationOf, optionalText, pairsOf, propertiesOf } from '../fields';

export const volumes: Collection = {
  path: `${UC}/volumes`,
  listKey: 'volumes',
  kinds: ['VOLUME'],
  paging: { usual: 10_000, cap: 10_000 },
  browsable: true,
  idField: 'volume_id',
  fixed: ['volume_type', 'storage_location'],
  create: z
    .object({ volume_type: z.enum(['MANAGED', 'EXTERNAL']), storage_location: optionalText })
    .transform(({ volume_type, storage_location }) => ({ subtype: volume_type, path: storage_location })),
  show: ({ object }) => ({ volume_type: object.subtype ?? undefined, storage_location: object.path ?? undefined }),
};

export const externalLocations: Collection = {
  path: `${UC}/external-locations`,
  listKey: 'external_locations',
  kinds: ['EXTERNAL LOCATION'],
  paging: { whole: true },
  browsable: true,
  fixed: ['url', 'credential_name'],
  refused: ['read_only', 'fallback'],
  create: z
    .object({ url: text.min(1), credential_name: text.min(1) })
    .transform(({ url, credential_name }) => ({ path: url, credential: credential_name })),
  show(seen) {
    const credential = foundationOf(seen, 'STORAGE CREDENTIAL');
    return {
      url: seen.object.path ?? undefined,
      credential_name: credential?.name,
      credential_id: credential && uuidOf(credential.id),
      read_only: false,
      fallback: false,
    };
  },
};

/** Each way to name a cloud identity, and the one field of it that is kept. The others may be secrets. */
const IDENTITIES = [
  { field: 'aws_iam_role', cloud: 'AWS', key: 'role_arn', prefix: '' },
  { field: 'azure_managed_identity', cloud: 'Azure', key: 'access_connector_id', prefix: '/' },
  { field: 'azure_service_principal', cloud: 'Azure', key: 'application_id', prefix: '' },
  { field: 'databricks_gcp_service_account', cloud: 'GCP', key: 'email', prefix: '' },
  { field: 'cloudflare_api_token', cloud: 'Cloudflare', key: 'account_id', prefix: '' },
];

function identityIn(body: Fields): Pair[] | undefined {
  const [given, another] = IDENTITIES.filter(({ field }) => body[field]);
  if (!given) return undefined;
  if (another) fail('INVALID', `Give '${given.field}' or '${another.field}', not both.`);
  const fields = parseInput(z.object({ [given.key]: optionalText }), body[given.field]);
  return pairsOf({ cloud: given.cloud, identity: fields[given.key] });
}

function credentialFields({ object, details }: Seen): Fields {
  const { cloud, identity = '' } = propertiesOf(details);
  const way = IDENTITIES.find((each) => each.cloud === cloud && identity.startsWith(each.prefix));
  return {
    purpose: object.kind === 'STORAGE CREDENTIAL' ? 'STORAGE' : 'SERVICE',
    read_only: false,
    ...(way && { [way.field]: { [way.key]: identity || undefined } }),
  };
}

const anyCredential = {
  idField: 'id',
  refused: ['read_only'],
  update(body, { viewer, object }) {
    const properties = identityIn(body);
    return properties ? [{ type: 'setProperties', object: refOf(viewer.state, object), properties }] : [];
  },
} satisfies Partial<Collection>;

export const storageCredentials: Collection = {
  ...anyCredential,
  path: `${UC}/storage-credentials`,
  listKey: 'storage_credentials',
  kinds: ['STORAGE CREDENTIAL'],
  paging: { whole: true },
  create: z.looseObject({}).transform((body) => ({ properties: identityIn(body) })),
  show: (seen) => ({ ...credentialFields(seen), purpose: undefined }),
};

export const credentials: Collection = {
  ...anyCredential,
  path: `${UC}/credentials`,
  listKey: 'credentials',
  kinds: ['SERVICE CREDENTIAL', 'STORAGE CREDENTIAL'],
  fixed: ['purpose'],
  create: z
    .looseObject({ purpose: z.enum(['STORAGE', 'SERVICE']).default('SERVICE') })
    .transform((body) => ({ kind: `${body.purpose} CREDENTIAL` as const, properties: identityIn(body) })),
  show: credentialFields,
};
