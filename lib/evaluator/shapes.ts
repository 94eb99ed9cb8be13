import type { Securable } from './facts';
import { KIND_RULES, KINDS, rulesOf, type Kind, type KindRules } from './kinds';
import { isWriting, NEVER_OWNED, OUTSIDE_ALL_PRIVILEGES, type Privilege } from './privileges';

/** The privilege table for one sort of object, as bit masks. */
export interface Shape {
  /** Compare shapes by this. The state keeps some, and each of Next's copies of this module has its own. */
  readonly id: number;
  /** Null for all the kinds that we do not know. */
  readonly kind: Kind | null;
  /** Everything that can be granted here. */
  readonly privileges: readonly Privilege[];
  /** What a principal can be asked to do to the object itself, MANAGE and READ METADATA included. */
  readonly actions: readonly Privilege[];
  /** A catalog and all in it number their privileges alike, so that masks pass down. Every other kind has its own. */
  readonly bits: ReadonlyMap<string, number>;
  /** For each privilege that a principal can be granted here, the privileges that such a grant gives. */
  readonly gives: ReadonlyMap<string, number>;
  readonly applies: number;
  /** The privileges that act on the object itself, without MANAGE and READ METADATA. */
  readonly acts: number;
  readonly owned: number;
  /** The privilege that lets one into it, if it is a catalog or schema, and that privilege's bit. */
  readonly gate: Privilege | undefined;
  readonly gateBit: number;
  /** The privilege whose use runs its body. */
  readonly runsWith: Privilege | undefined;
  /** A bit of its own among the shapes that can lie side by side. */
  readonly sort: number;
  /** For each privilege, the mask of all that must be held here to use it. `requirements.ts` fills it on demand. */
  readonly needs: Partial<Record<Privilege, number>>;
}

const OVERSIGHT: readonly Privilege[] = ['MANAGE', 'READ METADATA'];
/** MANAGE and READ METADATA, which are the first two bits of every shape. */
export const OVERSIGHT_MASK = 0b11;

export function isOversight(privilege: Privilege): boolean {
  return privilege === 'MANAGE' || privilege === 'READ METADATA';
}

const GATES = new Map<KindRules, Privilege>([
  [KIND_RULES.CATALOG, 'USE CATALOG'],
  [KIND_RULES.SCHEMA, 'USE SCHEMA'],
]);

function numberPrivileges(family: readonly KindRules[]): Map<string, number> {
  const privileges = new Set([...OVERSIGHT, ...family.flatMap((rules) => [...rules.acts, ...(rules.passes ?? [])])]);
  if (privileges.size > 30) throw new Error('A family of kinds has more privileges than a mask holds.');
  return new Map([...privileges].map((privilege, position) => [privilege, 1 << position]));
}

function liesInCatalog(rules: KindRules): boolean {
  return rules === KIND_RULES.CATALOG || rules.parent === 'CATALOG' || rules.parent === 'SCHEMA';
}

const CATALOG_BITS = numberPrivileges(Object.values(KIND_RULES).filter(liesInCatalog));

function buildShape(kind: Kind | null, rules: KindRules, sort: number, readOnly: boolean): Shape {
  const bits = liesInCatalog(rules) ? CATALOG_BITS : numberPrivileges([rules]);
  const maskOf = (privileges: readonly Privilege[]): number =>
    privileges.reduce((mask, privilege) => mask | (bits.get(privilege) ?? 0), 0);
  const fits = (privilege: Privilege): boolean => !readOnly || privilege === 'APPLY TAG' || !isWriting(privilege);

  const delegated = rules.undelegated ? [] : OVERSIGHT;
  const own = rules.acts.filter(fits);
  const single = [...new Set([...own, ...(rules.passes ?? []).filter(fits), ...delegated])];
  // SELECT on a share is for recipients, so no principal holds it, not even the owner.
  const [acts, held] = rules === KIND_RULES.SHARE ? [[], []] : [own, single];
  const gives = new Map<string, number>(held.map((privilege) => [privilege, maskOf([privilege])]));
  if (!rules.undelegated) gives.set('ALL PRIVILEGES', maskOf(held) & ~maskOf(OUTSIDE_ALL_PRIVILEGES));
  const gate = GATES.get(rules);
  return {
    id: readOnly ? -sort : sort,
    kind,
    privileges: rules.undelegated ? single : ['ALL PRIVILEGES', ...single],
    actions: [...acts, ...held.filter(isOversight)],
    bits,
    gives,
    applies: maskOf(held),
    acts: maskOf(acts),
    owned: maskOf([...acts, 'MANAGE']) & ~maskOf(NEVER_OWNED),
    gate,
    gateBit: maskOf(gate ? [gate] : []),
    runsWith: rules.runsWith,
    sort,
    needs: {},
  };
}

type Variants = readonly [writable: Shape, readOnly: Shape];

function variantsOf(kind: Kind | null, rules: KindRules, position: number): Variants {
  if (position >= 30) throw new Error('There are more kinds than a mask holds.');
  return [buildShape(kind, rules, 1 << position, false), buildShape(kind, rules, 1 << position, true)];
}

const { TABLE } = KIND_RULES;
const SHAPES: ReadonlyMap<string, Variants> = new Map(
  KINDS.map((kind, at) => [kind, variantsOf(kind, KIND_RULES[kind], at)]),
);
const STREAMING_TABLE = variantsOf(
  'TABLE',
  { ...TABLE, acts: [...TABLE.acts, 'REFRESH'], runsWith: 'REFRESH' },
  KINDS.length,
);
const UNRECOGNISED = variantsOf(null, rulesOf(''), KINDS.length + 1);

/** Mounted from elsewhere, so that nothing in it can be written here. */
export function isMounted(top: Securable): boolean {
  return top.kind === 'CATALOG' && (top.subtype === 'FOREIGN' || top.subtype === 'SHARED');
}

export function shapeOf(object: Securable, top: Securable): Shape {
  const variants = object.subtype === 'STREAMING' ? STREAMING_TABLE : (SHAPES.get(object.kind) ?? UNRECOGNISED);
  return variants[isMounted(top) ? 1 : 0];
}

/** The shape with all that any object of this kind can take. */
export function widestShapeOf(kind: string): Shape {
  return (kind === 'TABLE' ? STREAMING_TABLE : (SHAPES.get(kind) ?? UNRECOGNISED))[0];
}
