/** Random commands that mostly name what exists, by actors who are often entitled to them. */
import type { CommandOf } from '@/lib/commands/schema';
import { PRINCIPAL_KINDS, type Securable } from '@/lib/evaluator/facts';
import type { Dice } from './dice';
import {
  hasBody,
  HOUR,
  IN_SCHEMA,
  NAMES,
  ofKind,
  PATHS,
  TOP_LEVEL,
  UNRECOGNISED_PRIVILEGE,
  WITH_BODY,
} from './random-world';
import { judge, type JudgedCommand } from './reference/commands/judge';
import type { Ref } from './reference/commands/trial';
import type { Asker } from './reference/holding';
import { grantableOn, KINDS, PRIVILEGES } from './reference/table';
import { BINDABLE } from './reference/workspaces';
import { fullName, namespaceOf, objectById, principalById, type World } from './reference/world';

type Create = CommandOf<'create'>;

class CommandMaker {
  constructor(
    private readonly world: World,
    private readonly dice: Dice,
  ) {}

  private refTo(object: Securable): Ref {
    const broad = namespaceOf(object.kind)[0]!;
    const kind = ['TABLE', 'FUNCTION'].includes(broad) && this.dice.chance(0.3) ? broad : object.kind;
    return { kind, name: fullName(this.world, object) };
  }

  private object(...kinds: string[]): Ref {
    const ref = this.refTo(this.dice.mostly(ofKind(this.world, ...kinds), this.world.securable));
    return ref.name && this.dice.chance(0.03) ? { ...ref, name: `${ref.name}s` } : ref;
  }

  private nameOf(kind: string): string {
    const object = this.dice.maybe(ofKind(this.world, kind));
    return object ? fullName(this.world, object) : kind === 'SCHEMA' ? 'no.such' : 'nothing';
  }

  private newName(): string {
    return this.dice.chance(0.04) ? 'not valid' : this.dice.pick([...NAMES, 'Omega', 'sigma']);
  }

  private principal(kind?: string): string {
    const { principal } = this.world;
    const { name } = this.dice.mostly(
      principal.filter((other) => other.kind === kind),
      principal,
    );
    return this.dice.chance(0.04) ? 'nobody' : name;
  }

  private path(): string {
    return this.dice.mostly(PATHS, ['s3://b/raw/../x', 's3://b//x']);
  }

  private sources(): CommandOf<'redefine'>['sources'] {
    const { dice, world } = this;
    const targets = ofKind(world, ...IN_SCHEMA.filter((kind) => kind !== 'VOLUME'));
    return [dice.maybe(targets), dice.maybe(targets)].flatMap((target) => {
      if (!target || dice.chance(0.4)) return [];
      const isCall = namespaceOf(target.kind)[0] === 'FUNCTION';
      const privilege = isCall ? 'EXECUTE' : dice.chance(0.15) ? 'MODIFY' : 'SELECT';
      return [{ privilege, name: fullName(world, target), optional: isCall && dice.chance(0.5) }];
    });
  }

  private fieldsFor(kind: string): Partial<Create> {
    const { dice } = this;
    const plain = {};
    const onPath = { path: this.path() };
    const withCredential = { ...onPath, credential: this.nameOf('STORAGE CREDENTIAL') };
    switch (kind) {
      case 'CATALOG': {
        const foreign = {
          connection: this.nameOf('CONNECTION'),
          authorizedPaths: dice.chance(0.5) ? [onPath.path] : [],
        };
        return dice.pick([plain, onPath, foreign, { share: { provider: this.nameOf('PROVIDER'), name: 'feed' } }]);
      }
      case 'SCHEMA':
      case 'VOLUME':
        return dice.pick([plain, onPath]);
      case 'TABLE':
        return dice.pick([
          plain,
          onPath,
          withCredential,
          { sources: this.sources() },
          { subtype: 'STREAMING', sources: this.sources() },
        ]);
      case 'EXTERNAL LOCATION':
        return withCredential;
      case 'CONNECTION':
        return dice.pick([plain, { credential: this.nameOf('SERVICE CREDENTIAL') }]);
      case 'PROVIDER':
        return { subtype: dice.pick(['DIRECT', 'MARKETPLACE']) };
      case 'PROCEDURE':
        return { subtype: dice.pick(['DEFINER', 'INVOKER']), sources: this.sources() };
      default:
        return WITH_BODY.includes(kind) ? { sources: this.sources() } : plain;
    }
  }

  private create(): Create {
    const { dice, world } = this;
    const replaced = dice.chance(0.3) ? dice.maybe(ofKind(world, ...dice.pick([IN_SCHEMA, ['TABLE']]))) : undefined;
    const kind =
      replaced?.kind ?? dice.pick(dice.pick([TOP_LEVEL, IN_SCHEMA, IN_SCHEMA, ['CATALOG', 'SCHEMA', 'TABLE']]));
    const parent = TOP_LEVEL.includes(kind) ? [] : [this.nameOf(kind === 'SCHEMA' ? 'CATALOG' : 'SCHEMA')];
    const name = replaced ? fullName(world, replaced) : [...parent, this.newName()].join('.');
    const mode = replaced ? { orReplace: true } : dice.pick([{}, {}, {}, { orReplace: true }, { ifNotExists: true }]);
    return { type: 'create', kind: kind as Create['kind'], name, ...mode, ...this.fieldsFor(kind) };
  }

  private grantFields(): Omit<CommandOf<'revoke'>, 'type'> {
    const { dice, world } = this;
    const object = dice.pick(
      dice.chance(0.4) ? ofKind(world, 'METASTORE', 'CATALOG', 'SCHEMA', 'SHARE') : world.securable,
    );
    const privilege = (): string => dice.mostly(grantableOn(world, object), [...PRIVILEGES, UNRECOGNISED_PRIVILEGE]);
    const recipient = dice.chance(object.kind === 'SHARE' ? 0.9 : 0.02);
    const grantee = recipient ? this.nameOf('RECIPIENT') : this.principal();
    const privileges = dice.chance(0.2) ? [privilege(), privilege()] : [privilege()];
    return { object: this.refTo(object), privileges, grantee, recipient };
  }

  private revoke(): JudgedCommand {
    const { dice, world } = this;
    const grant = dice.maybe(world.grant);
    if (!grant || dice.chance(0.2)) return { type: 'revoke', ...this.grantFields() };
    const object = this.refTo(objectById(world, grant.securableId)!);
    if (dice.chance(0.2)) return { type: 'removeGrant', object, grantId: dice.mostly([grant], world.grant).id };
    const recipient = objectById(world, grant.granteeId);
    return {
      type: 'revoke',
      object,
      privileges: [dice.chance(0.3) ? 'ALL PRIVILEGES' : grant.privilege],
      grantee: (recipient ?? principalById(world, grant.granteeId)!).name,
      recipient: recipient !== undefined,
    };
  }

  private rename(): JudgedCommand {
    const lostName = this.dice.maybe(this.world.source)?.lostName ?? this.dice.maybe(this.world.source)?.lostName;
    if (lostName) return { type: 'rename', object: this.object('TABLE', 'VIEW', 'PROCEDURE'), to: lostName };
    const object = this.object(...KINDS);
    const name = this.newName();
    const to = this.dice.mostly([name, object.name.replace(/[^.]*$/, name)], [`other.place.${name}`]);
    return { type: 'rename', object, to };
  }

  private setAsset(): JudgedCommand {
    const { dice, world } = this;
    const link = dice.chance(0.3) ? dice.maybe(world.link.filter(({ kind }) => kind === 'ASSET')) : undefined;
    const refOf = (id: number): Ref => this.refTo(objectById(world, id)!);
    if (link) return { type: 'setAsset', object: refOf(link.fromId), asset: refOf(link.toId), present: false };
    const asset = this.object('SCHEMA', ...IN_SCHEMA);
    return { type: 'setAsset', object: this.object('SHARE', 'CLEAN ROOM'), asset, present: dice.chance(0.9) };
  }

  make(): JudgedCommand {
    const { dice, world } = this;
    const flag = (probability = 0.6): boolean => dice.chance(probability);
    const key = (): string => dice.pick(['PII', 'PII', 'pii']);
    const workspace = (): string =>
      dice.mostly(
        world.workspace.map(({ name }) => name),
        ['w9'],
      );
    const principalName = (): string =>
      dice.pick(['staff', 'crew', 'Ann@example.com', 'eve@example.com', '_workspace_users_x']);
    const views = world.securable
      .filter((object) => hasBody(object) && object.kind.endsWith('VIEW'))
      .map(({ kind }) => kind);
    const makers: [weight: number, make: () => JudgedCommand][] = [
      [28, () => this.create()],
      [
        10,
        () => ({
          type: 'grant',
          ...this.grantFields(),
          until: flag(0.2) ? world.now + dice.pick([0, HOUR, HOUR]) : undefined,
        }),
      ],
      [6, () => this.revoke()],
      [5, () => ({ type: 'setOwner', object: this.object(...KINDS), owner: this.principal() })],
      [5, () => ({ type: 'drop', object: this.object(...KINDS), ifExists: flag(0.2), cascade: flag(0.3) })],
      [6, () => this.rename()],
      [3, () => ({ type: 'redefine', object: this.object(...views), definition: 'query', sources: this.sources() })],
      [3, () => this.setAsset()],
      [2, () => ({ type: 'comment', object: this.object('TABLE', 'CLEAN ROOM', dice.pick(KINDS)), text: 'note' })],
      [
        2,
        () => ({
          type: 'setTags',
          object: this.object('CATALOG', ...IN_SCHEMA),
          tags: [{ key: key(), value: dice.pick(['email', 'email', 'phone']) }],
        }),
      ],
      [1, () => ({ type: 'unsetTags', object: this.object('SCHEMA', ...IN_SCHEMA), keys: [key()] })],
      [1, () => ({ type: 'addVersion', object: this.object('MODEL') })],
      [1, () => ({ type: 'setNotebook', object: this.object('CLEAN ROOM'), notebook: 'study', present: flag() })],
      [
        2,
        () => ({
          type: 'setLineage',
          object: this.object('EXTERNAL METADATA'),
          direction: dice.pick(['UPSTREAM', 'DOWNSTREAM'] as const),
          other: this.object('EXTERNAL METADATA', 'EXTERNAL LOCATION', ...IN_SCHEMA),
          present: flag(0.8),
        }),
      ],
      [1, () => ({ type: 'setAllowlistEntry', entry: { type: 'JAR', value: 'a.jar' }, present: flag() })],
      [1, () => ({ type: 'createGovernedTag', key: key(), values: flag() ? ['email'] : [], ifNotExists: flag(0.3) })],
      [1, () => ({ type: 'dropGovernedTag', key: key() })],
      [1, () => ({ type: 'setTagAssigner', key: key(), principal: this.principal(), present: flag(0.8) })],
      [
        1,
        () => ({
          type: 'createWorkspace',
          name: dice.pick(['w0', 'w3', 'alpha']),
          withCatalog: flag(),
          ifNotExists: flag(0.3),
        }),
      ],
      [2, () => ({ type: 'setIsolation', object: this.object(...BINDABLE), isolated: flag(0.5) })],
      [2, () => ({ type: 'bind', object: this.object(...BINDABLE), workspace: workspace(), readOnly: flag(0.3) })],
      [1, () => ({ type: 'unbind', object: this.object(...BINDABLE), workspace: workspace() })],
      [
        1,
        () => ({
          type: 'createPrincipal',
          kind: dice.pick(PRINCIPAL_KINDS),
          name: principalName(),
          ifNotExists: flag(0.3),
        }),
      ],
      [
        2,
        () => ({
          type: 'dropPrincipal',
          ...dice.pick(world.principal.map(({ kind, name }) => ({ kind, name }))),
          ifExists: flag(0.3),
        }),
      ],
      [1, () => ({ type: 'renameGroup', name: this.principal('GROUP'), to: principalName() })],
      [4, () => ({ type: 'setMember', group: this.principal('GROUP'), member: this.principal(), present: flag() })],
      [1, () => ({ type: 'setActive', name: this.principal('USER'), active: flag(0.5) })],
      [1, () => ({ type: 'setAccountAdmin', name: this.principal('USER'), accountAdmin: flag(0.5) })],
    ];
    return dice.pick(makers.flatMap(([weight, make]) => Array<typeof make>(weight).fill(make)))();
  }
}

export interface Attempt {
  actor: Asker;
  command: JudgedCommand;
}

export function randomAttempt(world: World, dice: Dice): Attempt {
  const workspaceId = dice.chance(0.5) ? (dice.maybe(world.workspace)?.id ?? null) : null;
  const command = new CommandMaker(world, dice).make();
  const actors = world.principal
    .filter(({ kind, active }) => active && kind !== 'GROUP')
    .map((principal) => ({ world, principal, workspaceId }));
  const isEntitled = (actor: Asker): boolean =>
    !['NOT_FOUND', 'PERMISSION_DENIED'].includes(judge(actor, command).outcome);
  const entitled = dice.chance(0.65) ? actors.filter(isEntitled) : [];
  return { actor: dice.maybe(entitled) ?? dice.pick(actors), command };
}
