/** Random metastores as raw facts, with the oddities that only an import brings. */
import fc from 'fast-check';
import { ACCOUNT_USERS_ID, type Principal, type Securable } from '@/lib/evaluator/facts';
import { describeWorld } from './describe';
import { Dice, moves } from './dice';
import { overlapsAnother } from './reference/commands/paths';
import { actingOn, grantableOn, KINDS, PRIVILEGES, readingPrivilege } from './reference/table';
import { BINDABLE } from './reference/workspaces';
import {
  EVERYONE,
  fullName,
  isLinked,
  namespaceOf,
  noRows,
  objectNamed,
  type Rows,
  type World,
} from './reference/world';

export const NOW = Date.UTC(2030, 0, 1);
export const HOUR = 3_600_000;
export const NAMES = ['alpha', 'alpine', 'gamma', 'default'];
export const PATHS = [
  's3://b/raw',
  's3://b/raw2',
  's3://b/raw/x',
  's3://b/raw/x/y',
  's3://b/raw/z',
  's3://b/raw2/x',
  's3://c',
];
export const WITH_BODY = ['VIEW', 'METRIC VIEW', 'MATERIALIZED VIEW', 'FUNCTION', 'PROCEDURE'];
export const IN_SCHEMA = [...WITH_BODY, 'TABLE', 'VOLUME', 'MODEL'];
export const TOP_LEVEL = KINDS.filter((kind) => !['METASTORE', 'SCHEMA', ...IN_SCHEMA].includes(kind));
export const UNRECOGNISED_PRIVILEGE = 'FORESEE';

const SUBTYPES: Record<string, (string | null)[]> = {
  CATALOG: ['STANDARD', 'STANDARD', 'STANDARD', 'STANDARD', null, 'FOREIGN', 'SHARED'],
  TABLE: ['MANAGED', 'EXTERNAL', 'EXTERNAL', 'STREAMING', 'STREAMING', 'FOREIGN', null],
  VOLUME: ['MANAGED', 'EXTERNAL'],
  PROCEDURE: ['DEFINER', 'INVOKER', 'INVOKER'],
  PROVIDER: ['DIRECT', 'MARKETPLACE'],
};

export const ofKind = (world: World, ...kinds: string[]): Securable[] =>
  world.securable.filter(({ kind }) => kinds.includes(kind));

export const hasBody = ({ kind, subtype }: Securable): boolean => WITH_BODY.includes(kind) || subtype === 'STREAMING';

class WorldBuilder {
  readonly world: World = { ...noRows(), now: NOW };
  private lastId = 0;

  constructor() {
    this.addObject({ kind: 'METASTORE', name: 'metastore', parentId: 0, ownerId: 3 });
    this.addPrincipal('GROUP', EVERYONE);
    this.addPrincipal('USER', 'admin@example.com', { accountAdmin: true });
    for (const name of ['ann', 'bob']) this.addPrincipal('USER', `${name}@example.com`);
    for (const name of ['staff', 'Staff']) this.addPrincipal('GROUP', name);
    this.add('governedTag', { key: 'PII', allowedValues: '["email"]' });
  }

  private add<Type extends keyof Rows>(type: Type, fields: Omit<Rows[Type][number], 'id'>): Rows[Type][number] {
    const row = { id: ++this.lastId, ...fields } as Rows[Type][number];
    (this.world[type] as object[]).push(row);
    return row;
  }

  private addPrincipal(kind: Principal['kind'], name: string, fields: Partial<Principal> = {}): Principal {
    const plain = { active: true, accountAdmin: false, workspaceId: null, membersUnknown: false, localOnly: false };
    return this.add('principal', { kind, name, ...plain, ...fields });
  }

  private addObject(fields: Pick<Securable, 'kind' | 'name' | 'parentId' | 'ownerId'> & Partial<Securable>): void {
    this.add('securable', {
      subtype: null,
      isolated: false,
      path: null,
      sourcesUnknown: false,
      filtered: false,
      ...fields,
    });
  }

  private owner(dice: Dice): number | null {
    return dice.chance(0.08) ? null : dice.pick(this.world.principal).id;
  }

  workspace(): void {
    const name = `w${this.world.workspace.length}`;
    const workspaceId = this.add('workspace', { name }).id;
    const admins = this.addPrincipal('GROUP', `_workspace_admins_${name}`, { workspaceId });
    const users = this.addPrincipal('GROUP', `_workspace_users_${name}`, { workspaceId });
    this.add('membership', { groupId: users.id, memberId: admins.id });
  }

  principal(dice: Dice): void {
    const name = `p${this.lastId}`;
    const person = { active: dice.chance(0.6), accountAdmin: dice.chance(0.3) };
    if (dice.chance(0.3)) this.addPrincipal('GROUP', name, { membersUnknown: dice.chance(0.5) });
    else if (dice.chance(0.5)) this.addPrincipal('SERVICE PRINCIPAL', name, person);
    else this.addPrincipal('USER', `${name}@example.com`, person);
  }

  /** A member is a person or an older group, which keeps cycles out. */
  membership(dice: Dice): void {
    const { principal, membership } = this.world;
    const group = dice.pick(principal.filter(({ kind, name }) => kind === 'GROUP' && name !== EVERYONE));
    const fits = ({ id, kind, name }: Principal): boolean =>
      (kind !== 'GROUP' || (id < group.id && (name !== EVERYONE || dice.chance(0.3)))) &&
      !membership.some((row) => row.groupId === group.id && row.memberId === id);
    const member = dice.maybe(principal.filter(fits));
    if (member) this.add('membership', { groupId: group.id, memberId: member.id });
  }

  metastoreAdmin(dice: Dice): void {
    this.world.securable[0] = { ...this.world.securable[0]!, ownerId: this.owner(dice) };
  }

  object(dice: Dice, kinds: string[], parentKind: string): void {
    const { world } = this;
    const kind = dice.chance(0.03) && parentKind !== 'CATALOG' ? 'ORACLE' : dice.pick(kinds);
    const parent = dice.maybe(ofKind(world, parentKind));
    const name = dice.pick(NAMES);
    const clashes = (other: Securable): boolean =>
      other.parentId === parent?.id && other.name === name && namespaceOf(kind).includes(other.kind);
    if (!parent || world.securable.some(clashes)) return;
    const subtype = dice.pick(SUBTYPES[kind] ?? [null]);
    const onPath = kind === 'EXTERNAL LOCATION' || subtype === 'EXTERNAL' || (kind === 'SCHEMA' && dice.chance(0.1));
    const path = dice.pick(kind === 'EXTERNAL LOCATION' ? PATHS.slice(0, 2) : PATHS);
    this.addObject({
      kind,
      subtype,
      name,
      parentId: parent.id,
      ownerId: this.owner(dice),
      isolated: BINDABLE.includes(kind) && dice.chance(0.3),
      path: onPath && !overlapsAnother(world, kind, path) ? path : null,
      sourcesUnknown: WITH_BODY.includes(kind) && dice.chance(0.1),
    });
  }

  binding(dice: Dice): void {
    const { world } = this;
    const object = dice.maybe(dice.chance(0.6) ? ofKind(world, 'CATALOG') : ofKind(world, ...BINDABLE));
    const workspace = dice.maybe(world.workspace);
    if (!object || !workspace) return;
    if (world.binding.some((row) => row.securableId === object.id && row.workspaceId === workspace.id)) return;
    const readOnly = object.kind === 'CATALOG' && dice.chance(0.4);
    this.add('binding', { securableId: object.id, workspaceId: workspace.id, readOnly });
  }

  private addGrant(dice: Dice, object: Securable, privilege: string, granteeId: number): void {
    const expiresAt = dice.chance(0.15) ? NOW + dice.pick([-HOUR, 0, 1, HOUR]) : null;
    this.add('grant', { securableId: object.id, granteeId, privilege, expiresAt, requestId: null });
  }

  /** Without plenty of these, nearly every answer would be no. */
  broadGrant(dice: Dice): void {
    const container = dice.maybe(ofKind(this.world, ...dice.pick([['CATALOG'], ['CATALOG', 'SCHEMA']])));
    if (!container) return;
    const privilege = dice.pick(['ALL PRIVILEGES', 'USE SCHEMA', `USE ${container.kind}`, `USE ${container.kind}`]);
    this.addGrant(dice, container, privilege, dice.chance(0.2) ? ACCOUNT_USERS_ID : dice.pick(this.world.principal).id);
  }

  generousGrant(dice: Dice): void {
    const object = dice.maybe(ofKind(this.world, ...dice.pick([['CATALOG'], BINDABLE])));
    if (!object) return;
    const granteeId = dice.chance(0.6) ? ACCOUNT_USERS_ID : dice.pick(this.world.principal).id;
    const bundle = dice.pick([/^ALL/, /^(USE|CREATE) /, /^(USE |SELECT|MODIFY|EXECUTE)/]);
    for (const privilege of grantableOn(this.world, object)) {
      if (bundle.test(privilege)) this.addGrant(dice, object, privilege, granteeId);
    }
  }

  grant(dice: Dice): void {
    const { world } = this;
    const object = dice.chance(0.2) ? world.securable[0]! : dice.pick(world.securable);
    const privilege = dice.mostly(grantableOn(world, object), [
      ...PRIVILEGES,
      UNRECOGNISED_PRIVILEGE,
      'MANAGE',
      'BROWSE',
    ]);
    const grantee = dice.maybe<{ id: number }>(object.kind === 'SHARE' ? ofKind(world, 'RECIPIENT') : world.principal);
    if (grantee) this.addGrant(dice, object, privilege, grantee.id);
  }

  source(dice: Dice): void {
    const { world } = this;
    const object = dice.maybe(world.securable.filter((other) => hasBody(other) && !other.sourcesUnknown));
    const readable = ofKind(world, ...IN_SCHEMA.filter((kind) => kind !== 'VOLUME'));
    const older = readable.filter(({ id }) => id < (object?.id ?? 0));
    const nested = older.filter(({ id }) => world.source.some(({ securableId }) => securableId === id));
    const target = dice.maybe(dice.pick([readable, older, nested, nested].filter(({ length }) => length > 0)) ?? []);
    if (!object || !target) return;
    const privilege = actingOn(world, target).includes('EXECUTE') ? 'EXECUTE' : dice.chance(0.15) ? 'MODIFY' : 'SELECT';
    const lostName = fullName(world, target).replace(/[^.]+$/, dice.pick(NAMES));
    const isLost = dice.chance(0.15) && !objectNamed(world, namespaceOf(target.kind), lostName);
    const end = isLost ? { targetId: null, lostName } : { targetId: target.id, lostName: null };
    this.add('source', { securableId: object.id, privilege, ...end });
  }

  sharing(dice: Dice): void {
    const { world } = this;
    const share = dice.maybe(ofKind(world, 'SHARE', ...(dice.chance(0.3) ? ['CLEAN ROOM'] : [])));
    const asset = dice.maybe(world.securable.filter(readingPrivilege));
    const recipient = dice.maybe(ofKind(world, 'RECIPIENT'));
    if (!share || !asset || isLinked(world, 'ASSET', share.id, asset.id)) return;
    this.add('link', { kind: 'ASSET', fromId: share.id, toId: asset.id });
    if (recipient && share.kind === 'SHARE' && dice.chance(0.6)) this.addGrant(dice, share, 'SELECT', recipient.id);
  }
}

type Phase = [fewestMoves: number, mostMoves: number, move: (builder: WorldBuilder, dice: Dice) => void];

const objects = (fewest: number, most: number, kinds: string[], parentKind: string): Phase => [
  fewest,
  most,
  (builder, dice) => builder.object(dice, kinds, parentKind),
];

const PEOPLE: Phase[] = [
  [0, 3, (builder) => builder.workspace()],
  [0, 3, (builder, dice) => builder.principal(dice)],
  [0, 10, (builder, dice) => builder.membership(dice)],
  [0, 1, (builder, dice) => builder.metastoreAdmin(dice)],
];

const TIES: Phase[] = [
  [0, 8, (builder, dice) => builder.binding(dice)],
  [0, 20, (builder, dice) => builder.broadGrant(dice)],
  [0, 50, (builder, dice) => builder.grant(dice)],
  [0, 14, (builder, dice) => builder.source(dice)],
  [0, 8, (builder, dice) => builder.sharing(dice)],
];

const EVERY_KIND: Phase[] = [
  objects(0, 5, ['CATALOG'], 'METASTORE'),
  objects(0, 14, TOP_LEVEL, 'METASTORE'),
  objects(0, 6, ['SHARE', 'RECIPIENT', 'EXTERNAL LOCATION'], 'METASTORE'),
  objects(0, 6, ['SCHEMA'], 'CATALOG'),
  objects(0, 24, [...IN_SCHEMA, 'TABLE', 'VIEW', 'PROCEDURE'], 'SCHEMA'),
];

/** Nested bodies that run, and paths that collide, hardly ever come about in a world of every kind. */
const CROWDED: Phase[] = [
  objects(2, 2, ['CATALOG'], 'METASTORE'),
  objects(2, 2, ['EXTERNAL LOCATION'], 'METASTORE'),
  objects(1, 1, ['STORAGE CREDENTIAL'], 'METASTORE'),
  objects(2, 3, ['SCHEMA'], 'CATALOG'),
  objects(8, 20, ['TABLE', 'TABLE', 'VIEW', 'VIEW', 'PROCEDURE', 'VOLUME'], 'SCHEMA'),
  [3, 8, (builder, dice) => builder.generousGrant(dice)],
];

function worldOf(phases: Phase[]): fc.Arbitrary<World> {
  return fc.tuple(...phases.map(([fewest, most]) => moves(most, fewest))).map((plan) => {
    const builder = new WorldBuilder();
    phases.forEach(([, , move], phase) => plan[phase]!.forEach((rolls) => move(builder, new Dice(rolls))));
    const { world } = builder;
    return Object.defineProperty(world, fc.toStringMethod, { value: () => `\n${describeWorld(world).join('\n')}\n` });
  });
}

export const randomWorld: fc.Arbitrary<World> = fc.noBias(
  fc.oneof(
    { weight: 2, arbitrary: worldOf([...PEOPLE, ...EVERY_KIND, ...TIES]) },
    { weight: 1, arbitrary: worldOf([...PEOPLE, ...CROWDED, ...TIES]) },
  ),
);
