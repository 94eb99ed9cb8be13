import type { Principal } from '@/lib/evaluator/facts';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Directory, Profile } from './directory';
import { ACCOUNT_ADMIN_ROLE, attributeKey, CORE_SCHEMA, isObject, RESOURCE_TYPES, type Resource } from './types';

/** Who is looking, and at which address. */
export interface View {
  viewer: Viewer;
  directory: Directory;
  base: string;
}

export interface Projection {
  attributes?: string;
  excludedAttributes?: string;
}

const ALWAYS_RETURNED = ['schemas', 'id'];

function locationOf(base: string, { kind, id }: Principal): string {
  return `${base}/${RESOURCE_TYPES[kind].endpoint}/${id}`;
}

function references({ directory }: View, ids: number[]): Resource[] {
  return ids
    .sort((a, b) => a - b)
    .map((id) => directory.state.principal(id))
    .filter((principal) => directory.shows(principal))
    .map((principal) => ({
      value: String(principal.id),
      display: principal.name,
      $ref: locationOf('', principal).slice(1),
    }));
}

/** Each is worked out only if it is wanted, since a group's members can be many. */
function attributesOf(view: View, principal: Principal, profile?: Partial<Profile>): Record<string, () => unknown> {
  const { id, kind, name } = principal;
  const { state } = view.directory;
  const type = RESOURCE_TYPES[kind];
  return {
    schemas: () => [`${CORE_SCHEMA}:${type.name}`],
    id: () => String(id),
    displayName: () => profile?.displayName ?? name,
    [type.nameAttribute]: () => name,
    ...(kind !== 'GROUP' && { active: () => principal.active }),
    ...(kind === 'USER' && {
      name: () => withoutEmpty({ givenName: profile?.givenName, familyName: profile?.familyName }),
      emails: () => [{ value: name, type: 'work', primary: true }],
    }),
    ...(view.viewer.seesMembershipsOf(principal) && {
      externalId: () => profile?.externalId,
      roles: () => (principal.accountAdmin ? [{ value: ACCOUNT_ADMIN_ROLE }] : []),
      groups: () =>
        references(
          view,
          state.groupsOf.at(id).map(({ groupId }) => groupId),
        ),
      members: () =>
        references(
          view,
          state.membersOf.at(id).map(({ memberId }) => memberId),
        ),
    }),
    meta: () => ({ resourceType: type.name, location: locationOf(view.base, principal) }),
  };
}

/** To SCIM, null and an empty list are the same as no attribute. */
function withoutEmpty(resource: Resource): Resource {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(resource).filter(([, value]) => !isEmpty(value)));
}

function pathsIn(list: string | undefined): string[][] {
  return list ? list.split(',').map((path) => attributeKey(path).split('.')) : [];
}

function keepingParts(value: unknown, keeps: (part: string) => boolean): unknown {
  if (Array.isArray(value)) return value.map((entry) => keepingParts(entry, keeps));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([part]) => keeps(part.toLowerCase())));
}

/** Gives the function that shows a principal with the attributes that were asked for. */
export function presenter(
  view: View,
  projection: Projection,
): (principal: Principal, profile?: Partial<Profile>) => Resource {
  const [wanted, excluded] = [pathsIn(projection.attributes), pathsIn(projection.excludedAttributes)];
  const keeps = (key: string, part?: string): boolean =>
    ALWAYS_RETURNED.includes(key) ||
    ((wanted.length === 0 || wanted.some(([top, sub]) => top === key && (!part || !sub || sub === part))) &&
      !excluded.some(([top, sub]) => top === key && (!sub || sub === part)));
  return (principal, profile) => {
    const resource: Resource = {};
    for (const [attribute, valueOf] of Object.entries(attributesOf(view, principal, profile))) {
      const key = attribute.toLowerCase();
      if (keeps(key)) resource[attribute] = keepingParts(valueOf(), (part) => keeps(key, part));
    }
    return withoutEmpty(resource);
  };
}
