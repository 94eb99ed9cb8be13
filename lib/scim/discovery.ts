import { PRINCIPAL_KINDS, type PrincipalKind } from '@/lib/evaluator/facts';
import { MAX_PAGE_SIZE } from '@/lib/paging';
import { CORE_SCHEMA, RESOURCE_TYPES, type Resource } from './types';

function attribute(name: string, traits: Resource = {}): Resource {
  const usual = { type: 'string', multiValued: false, required: false, caseExact: false };
  return { name, ...usual, mutability: 'readWrite', returned: 'default', uniqueness: 'none', ...traits };
}

function list(name: string, subAttributes: Resource[], traits: Resource = {}): Resource {
  return attribute(name, { type: 'complex', multiValued: true, subAttributes, ...traits });
}

const READ_ONLY = { mutability: 'readOnly' };
const UNIQUE = { required: true, uniqueness: 'server' };
const REFERENCE = [
  attribute('value', { mutability: 'immutable' }),
  attribute('display', READ_ONLY),
  attribute('$ref', { type: 'reference', referenceTypes: ['User', 'Group', 'ServicePrincipal'], ...READ_ONLY }),
];
const ACCOUNT = [
  attribute('displayName'),
  attribute('active', { type: 'boolean' }),
  list('groups', REFERENCE),
  list('roles', [attribute('value')]),
];

const ATTRIBUTES: Record<PrincipalKind, Resource[]> = {
  USER: [
    attribute('userName', UNIQUE),
    attribute('name', { type: 'complex', subAttributes: [attribute('givenName'), attribute('familyName')] }),
    list('emails', [attribute('value'), attribute('type'), attribute('primary', { type: 'boolean' })], READ_ONLY),
    ...ACCOUNT,
  ],
  GROUP: [
    attribute('displayName', { ...UNIQUE, caseExact: true }),
    list('members', REFERENCE),
    list('groups', REFERENCE),
  ],
  'SERVICE PRINCIPAL': [attribute('applicationId', { uniqueness: 'server', mutability: 'immutable' }), ...ACCOUNT],
};

function described(resourceType: string, location: string, fields: Resource): Resource {
  return { schemas: [`${CORE_SCHEMA}:${resourceType}`], ...fields, meta: { resourceType, location } };
}

export function serviceProviderConfig(base: string): Resource {
  return described('ServiceProviderConfig', `${base}/ServiceProviderConfig`, {
    patch: { supported: true },
    bulk: { supported: false, maxOperations: 0, maxPayloadSize: 0 },
    filter: { supported: true, maxResults: MAX_PAGE_SIZE },
    changePassword: { supported: false },
    sort: { supported: true },
    etag: { supported: false },
    authenticationSchemes: [
      { type: 'oauthbearertoken', name: 'API token', description: "An account admin's API token.", primary: true },
    ],
  });
}

export function resourceTypes(base: string): Resource[] {
  return Object.values(RESOURCE_TYPES).map(({ name, endpoint }) =>
    described('ResourceType', `${base}/ResourceTypes/${name}`, {
      id: name,
      name,
      endpoint: `/${endpoint}`,
      schema: `${CORE_SCHEMA}:${name}`,
    }),
  );
}

export function schemas(base: string): Resource[] {
  return PRINCIPAL_KINDS.map((kind) => {
    const { name } = RESOURCE_TYPES[kind];
    const id = `${CORE_SCHEMA}:${name}`;
    return described('Schema', `${base}/Schemas/${id}`, { id, name, attributes: ATTRIBUTES[kind] });
  });
}
