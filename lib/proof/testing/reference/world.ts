/**
 * The reference model answers from plain arrays by brute force. It takes the shape of facts from the product and
 * nothing else: no table, index or rule.
 */
import type { Facts, Grant, Principal, Securable } from '@/lib/evaluator/facts';

export type Rows = { [Type in Exclude<keyof Facts, 'detail'>]: Facts[Type][] };
export type World = Rows & { now: number };

export const EVERYONE = 'account users';

const NAMESPACES = [
  ['TABLE', 'VIEW', 'MATERIALIZED VIEW', 'METRIC VIEW'],
  ['FUNCTION', 'PROCEDURE', 'MODEL'],
  ['STORAGE CREDENTIAL', 'SERVICE CREDENTIAL'],
];

export function noRows(): Rows {
  return {
    principal: [],
    membership: [],
    workspace: [],
    securable: [],
    grant: [],
    binding: [],
    source: [],
    link: [],
    governedTag: [],
  };
}

export const namespaceOf = (kind: string): string[] => NAMESPACES.find((kinds) => kinds.includes(kind)) ?? [kind];

export function kindsNamedBy(word: string): string[] {
  if (word === 'VIEW') return ['VIEW', 'METRIC VIEW'];
  return word === 'TABLE' || word === 'FUNCTION' ? namespaceOf(word) : [word];
}

export const metastore = (world: World): Securable => world.securable.find(({ kind }) => kind === 'METASTORE')!;

export const objectById = (world: World, id: number | null): Securable | undefined =>
  world.securable.find((object) => object.id === id);

export const principalById = (world: World, id: number | null): Principal | undefined =>
  world.principal.find((principal) => principal.id === id);

export const principalNamed = (world: World, name: string): Principal | undefined =>
  world.principal.find((principal) => principal.name === (principal.kind === 'USER' ? name.toLowerCase() : name));

/** The object's catalog, its schema and itself, as far as it has them. Empty for the metastore. */
export function levels(world: World, object: Securable): Securable[] {
  return object.kind === 'METASTORE' ? [] : [...levels(world, objectById(world, object.parentId)!), object];
}

export const catalogOf = (world: World, object: Securable): Securable | undefined =>
  levels(world, object).find(({ kind }) => kind === 'CATALOG');

export const withContents = (world: World, object: Securable): Securable[] =>
  world.securable.filter((other) => levels(world, other).some(({ id }) => id === object.id));

export const fullName = (world: World, object: Securable): string =>
  levels(world, object)
    .map(({ name }) => name)
    .join('.');

export const label = (world: World, object: Securable): string => `${object.kind} ${fullName(world, object)}`.trim();

export const objectNamed = (world: World, kinds: string[], name: string): Securable | undefined =>
  world.securable.find((object) => kinds.includes(object.kind) && fullName(world, object) === name.toLowerCase());

export const liveGrants = (world: World, object: Securable): Grant[] =>
  world.grant.filter(
    ({ securableId, expiresAt }) => securableId === object.id && (expiresAt === null || world.now < expiresAt),
  );

export const isLinked = (world: World, kind: string, fromId: number, toId: number): boolean =>
  world.link.some((link) => link.kind === kind && link.fromId === fromId && link.toId === toId);
