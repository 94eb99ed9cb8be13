import type { PrincipalKind } from '@/lib/evaluator/facts';

export const CORE_SCHEMA = 'urn:ietf:params:scim:schemas:core:2.0';
export const MESSAGES = 'urn:ietf:params:scim:api:messages:2.0';

export interface ResourceType {
  name: string;
  endpoint: string;
  /** The attribute that holds the principal's name. */
  nameAttribute: string;
}

export const RESOURCE_TYPES: Record<PrincipalKind, ResourceType> = {
  USER: { name: 'User', endpoint: 'Users', nameAttribute: 'userName' },
  GROUP: { name: 'Group', endpoint: 'Groups', nameAttribute: 'displayName' },
  'SERVICE PRINCIPAL': { name: 'ServicePrincipal', endpoint: 'ServicePrincipals', nameAttribute: 'applicationId' },
};

export const ACCOUNT_ADMIN_ROLE = 'account_admin';

export type Resource = Record<string, unknown>;

export function isObject(value: unknown): value is Resource {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An attribute's path as it is compared: in lower case, and without the core schema's URN. */
export function attributeKey(path: string): string {
  return path
    .trim()
    .toLowerCase()
    .replace(/^urn:ietf:params:scim:schemas:core:2\.0:\w+:/, '');
}

export function nameKey(kind: PrincipalKind): string {
  return attributeKey(RESOURCE_TYPES[kind].nameAttribute);
}
