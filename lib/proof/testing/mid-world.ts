/** A metastore of tens of schemas and hundreds of tables: large enough that answers are found by schemas and sets. */
import { ACCOUNT_USERS_ID, METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import type { Dice } from './dice';
import { HOUR, NOW, ofKind } from './random-world';
import { grantableOn } from './reference/table';
import { EVERYONE, noRows, type Rows, type World } from './reference/world';

export const ADMIN_ID = 3;

const CONTENTS = ['TABLE', 'TABLE', 'TABLE', 'TABLE', 'TABLE', 'VIEW', 'VOLUME', 'MATERIALIZED VIEW'];
const COMMON = ['USE SCHEMA', 'USE SCHEMA', 'SELECT', 'SELECT', 'MODIFY', 'ALL PRIVILEGES'];

type Row<Type extends keyof Rows> = Rows[Type][number];

/** Each edit replaces a list of rows, so a copy of `world` that was taken earlier stays as it was. */
export class MidWorld {
  private lastId = 0;
  world: World = { ...noRows(), now: NOW };

  constructor(private readonly dice: Dice) {
    this.addObject('METASTORE', 0, ADMIN_ID);
    this.addPrincipal('GROUP', { name: EVERYONE });
    this.addPrincipal('USER', { accountAdmin: true });
    for (const name of ['w0', 'w1']) this.addPrincipal('GROUP', { workspaceId: this.add('workspace', { name }).id });
    times(5, () => this.addPrincipal('GROUP'));
    times(5, () => this.addPrincipal('USER'));
    times(14, () => this.toggleMembership());
    times(4, () => {
      const catalog = this.addObject('CATALOG', METASTORE_ID);
      times(3, () => this.grant(catalog, 'USE CATALOG'));
      times(8, () => this.addSchema(catalog));
    });
    times(5, () => this.grant(this.any('CATALOG')));
    times(100, () => this.grant(this.any('SCHEMA')));
    times(150, () => this.grant(this.any(...CONTENTS)));
    // One schema with a long list of grants.
    const popular = this.any('SCHEMA');
    times(90, () => this.grant(popular));
    this.edit('securable', this.any('CATALOG'), { isolated: true });
    times(5, () => this.toggleBinding());
  }

  /** Each makes one kind of change. */
  readonly edits: (() => unknown)[] = [
    () => this.grant(this.any('CATALOG')),
    () => times(3, () => this.grant(this.any('SCHEMA'))),
    () => times(3, () => this.grant(this.any(...CONTENTS))),
    () => this.revokeOn('CATALOG'),
    () => times(3, () => this.revokeOn('SCHEMA')),
    () => times(9, () => this.edit('grant', this.dice.pick(this.world.grant), { expiresAt: NOW })),
    () => this.toggleMembership(),
    () => this.toggleBinding(),
    () => this.edit('securable', this.any('CATALOG'), { ownerId: this.owner() }),
    () => this.edit('securable', this.any('SCHEMA'), { ownerId: this.owner(), name: `a${++this.lastId}` }),
    () => times(3, () => this.edit('securable', this.any(...CONTENTS), { ownerId: this.owner() })),
    () => this.editCatalog(({ isolated }) => ({ isolated: !isolated })),
    () => this.editCatalog(({ subtype }) => ({ subtype: subtype ? null : 'FOREIGN' })),
    () => this.addSchema(this.any('CATALOG')),
    () => this.addContent(this.any('SCHEMA'), this.owner()),
    () => times(20, () => this.edit('securable', this.any('TABLE'), { parentId: this.any('SCHEMA').id })),
    () => this.toggleActive(),
  ];

  private add<Type extends keyof Rows>(type: Type, fields: Omit<Row<Type>, 'id'>): Row<Type> {
    const row = { id: ++this.lastId, ...fields } as Row<Type>;
    this.world = { ...this.world, [type]: [...this.world[type], row] };
    return row;
  }

  /** With no fields, it removes the row. */
  private edit<Type extends keyof Rows>(type: Type, row: Row<Type>, fields?: Partial<Row<Type>>): void {
    const others = this.world[type].filter((other) => other !== row);
    this.world = { ...this.world, [type]: fields ? [...others, { ...row, ...fields }] : others };
  }

  private any(...kinds: string[]): Securable {
    return this.dice.pick(ofKind(this.world, ...kinds));
  }

  private owner(): number | null {
    return this.dice.chance(0.05) ? null : this.dice.pick(this.world.principal.slice(1)).id;
  }

  private addPrincipal(kind: 'USER' | 'GROUP', fields: Partial<Row<'principal'>> = {}): void {
    const plain = { active: true, accountAdmin: false, workspaceId: null, membersUnknown: false, localOnly: false };
    this.add('principal', { kind, name: `p${this.lastId}@example.com`, ...plain, ...fields });
  }

  private addObject(kind: string, parentId: number, ownerId = this.owner()): Securable {
    const subtype = kind === 'TABLE' && this.dice.chance(0.05) ? 'STREAMING' : null;
    const filtered = kind === 'TABLE' && this.lastId % 25 === 0;
    const plain = { isolated: false, path: null, sourcesUnknown: false, filtered };
    return this.add('securable', { kind, subtype, parentId, name: `n${this.lastId}`, ownerId, ...plain });
  }

  /** Some hold tables alone, and most of what is in one has its owner. */
  private addSchema(catalog: Securable): void {
    const { dice } = this;
    const schema = this.addObject('SCHEMA', catalog.id);
    const kinds = dice.pick([CONTENTS, ['TABLE']]);
    times(dice.pick([0, 6, 12, 16]), () =>
      this.addContent(schema, dice.chance(0.8) ? schema.ownerId : this.owner(), kinds),
    );
  }

  private addContent(schema: Securable, ownerId: number | null, kinds = CONTENTS): void {
    const target = this.dice.maybe(ofKind(this.world, 'TABLE', 'VIEW').slice(-8));
    const { id, kind } = this.addObject(this.dice.pick(kinds), schema.id, ownerId);
    if (target && kind.endsWith('VIEW'))
      this.add('source', { securableId: id, privilege: 'SELECT', targetId: target.id, lostName: null });
  }

  private editCatalog(fieldsFor: (catalog: Securable) => Partial<Securable>): void {
    const catalog = this.any('CATALOG');
    this.edit('securable', catalog, fieldsFor(catalog));
  }

  private grant(object: Securable, word?: string): void {
    const { dice, world } = this;
    const privilege = word ?? dice.pick(dice.chance(0.7) ? COMMON : grantableOn(world, object));
    const expiresAt = dice.chance(0.12) ? NOW + dice.pick([0, HOUR]) : null;
    const granteeId = dice.pick(world.principal).id;
    this.add('grant', { securableId: object.id, granteeId, privilege, expiresAt, requestId: null });
  }

  private revokeOn(kind: string): void {
    const { id } = this.any(kind);
    const grant = this.dice.maybe(this.world.grant.filter(({ securableId }) => securableId === id));
    if (grant) this.edit('grant', grant);
  }

  /** A member is younger than its group, which keeps cycles out. */
  private toggleMembership(): void {
    const { principal, membership } = this.world;
    const groupId = this.dice.pick(principal.filter(({ id, kind }) => kind === 'GROUP' && id !== ACCOUNT_USERS_ID)).id;
    const memberId = this.dice.pick(principal.filter(({ id, workspaceId }) => id > groupId && !workspaceId)).id;
    const row = membership.find((other) => other.groupId === groupId && other.memberId === memberId);
    if (row) this.edit('membership', row);
    else this.add('membership', { groupId, memberId });
  }

  private toggleBinding(): void {
    const [securableId, workspaceId] = [this.any('CATALOG').id, this.dice.pick(this.world.workspace).id];
    const row = this.world.binding.find((each) => each.securableId === securableId && each.workspaceId === workspaceId);
    if (row) this.edit('binding', row);
    else this.add('binding', { securableId, workspaceId, readOnly: this.dice.chance(0.4) });
  }

  private toggleActive(): void {
    const user = this.dice.pick(this.world.principal.filter(({ id, kind }) => kind === 'USER' && id !== ADMIN_ID));
    this.edit('principal', user, { active: !user.active });
  }
}

function times(count: number, act: () => unknown): void {
  for (let done = 0; done < count; done++) act();
}
