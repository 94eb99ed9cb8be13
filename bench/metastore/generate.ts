import { bootstrap } from '@/lib/commands/bootstrap';
import { MemoryMetastore } from '@/lib/commands/memory-metastore';
import {
  METASTORE_ID,
  type Change,
  type Facts,
  type FactType,
  type Principal,
  type PrincipalKind,
  type Securable,
} from '@/lib/evaluator/facts';
import type { Privilege } from '@/lib/evaluator/privileges';
import { Random } from './random';
import type { Size } from './sizes';

/** Names that exist at every size. */
export const KNOWN = {
  /** Owns the metastore, and is an account admin. */
  admin: 'admin@example.com',
  /** Is in no group, and can read the tables of one schema and see nothing else but `main`. */
  narrowUser: 'narrow@example.com',
  /** Is in five groups, like every user but the two above. */
  user: 'user0@example.com',
  /** One of the outermost groups, which each hold about two fifths of the users. */
  largeGroup: 'group0',
  catalog: 'sales_0',
  /** The narrow user's. */
  schema: 'sales_0.raw_0',
  table: 'sales_0.raw_0.orders_daily_0',
} as const;

const GROUP_DEPTH = 5;
const OUTERMOST_GROUPS = 10;
const GROUPS_PER_USER = 5;
/** The share of users that grants on each container aim at. Together they allow about a fifth of all reads. */
const COVERAGE = { useCatalog: 0.75, readCatalog: 0.08, useSchema: 0.55, readSchema: 0.46 };

const DOMAINS = ['sales', 'finance', 'people', 'supply', 'product', 'risk', 'support', 'marketing', 'legal', 'labs'];
const STAGES = ['raw', 'clean', 'core', 'marts', 'reports', 'staging', 'archive'];
const TOPICS = [
  'orders',
  'customers',
  'invoices',
  'events',
  'sessions',
  'payments',
  'items',
  'stores',
  'claims',
  'leads',
  'trips',
];
const GRAINS = ['daily', 'hourly', 'latest', 'history', 'summary', 'detail', 'snapshot'];

export interface Generated {
  /** Every fact as an addition, in order of id. The first `setUpCount` are those of a new installation. */
  readonly changes: readonly Change[];
  readonly setUpCount: number;
  readonly users: readonly Principal[];
  readonly groups: readonly Principal[];
  readonly tables: readonly Securable[];
}

/** The same facts for the same size and seed. */
export async function generate(size: Size, seed: number): Promise<Generated> {
  const { result: admin, changes } = await new MemoryMetastore(() => 0).write(
    { principalId: null, door: 'setup' },
    (draft) => bootstrap(draft, KNOWN.admin),
  );
  const setUpCount = changes.length;
  const generator = new Generator(size, new Random(seed), changes);
  generator.addDirectory();
  generator.addTree(admin);
  generator.addTableGrants();
  const { users, groups, tables } = generator;
  return { changes, setUpCount, users, groups, tables };
}

export function factsOf<Type extends FactType>({ changes }: Generated, type: Type): Facts[Type][] {
  return changes.filter((change) => change.type === type).map((change) => change.after as Facts[Type]);
}

function wordAt(words: readonly string[], index: number): string {
  return words[index % words.length] as string;
}

class Generator {
  readonly users: Principal[] = [];
  readonly groups: Principal[] = [];
  readonly tables: Securable[] = [];
  /** The groups of the outer two levels, to which containers are granted. */
  private departments: Principal[] = [];
  /** For each group, how many groups lie in it at any depth, itself included. */
  private readonly weights = new Map<Principal, number>();
  private readonly granted = new Set<string>();

  constructor(
    private readonly size: Size,
    private readonly random: Random,
    private readonly changes: Change[],
  ) {}

  /** Each level of groups is the same multiple of the one around it, and each group lies in one of those. */
  addDirectory(): void {
    const { size, random, groups, weights } = this;
    const parents = new Map<Principal, Principal>();
    let outer: Principal[] = [];
    for (let level = 0; level < GROUP_DEPTH; level++) {
      const start = groups.length;
      const end = Math.round(OUTERMOST_GROUPS * (size.groups / OUTERMOST_GROUPS) ** (level / (GROUP_DEPTH - 1)));
      for (let index = start; index < end; index++) {
        const group = this.addPrincipal('GROUP', `group${index}`);
        groups.push(group);
        if (level > 0) {
          const parent = outer[index % outer.length] as Principal;
          parents.set(group, parent);
          this.add('membership', { groupId: parent.id, memberId: group.id });
        }
        for (let at: Principal | undefined = group; at; at = parents.get(at))
          weights.set(at, (weights.get(at) ?? 0) + 1);
      }
      outer = groups.slice(start);
      if (level === 1) this.departments = [...groups];
    }
    for (let index = 0; index < size.users; index++) {
      const user = this.addPrincipal('USER', `user${index}@example.com`);
      this.users.push(user);
      for (const group of new Set(random.sample(groups, GROUPS_PER_USER))) {
        this.add('membership', { groupId: group.id, memberId: user.id });
      }
    }
  }

  addTree(admin: Principal): void {
    const { size, random } = this;
    const narrow = this.addPrincipal('USER', KNOWN.narrowUser);
    for (let c = 0; c < size.catalogs; c++) {
      const catalog = this.addObject('CATALOG', METASTORE_ID, `${wordAt(DOMAINS, c)}_${c}`, admin);
      this.cover(catalog, 'USE CATALOG', COVERAGE.useCatalog);
      this.cover(catalog, 'SELECT', COVERAGE.readCatalog);
      for (let s = 0; s < size.schemas / size.catalogs; s++) {
        const team = random.pick(this.groups.slice(-Math.ceil(size.groups / 4)));
        const schema = this.addObject('SCHEMA', catalog.id, `${wordAt(STAGES, s)}_${s}`, team);
        this.cover(schema, 'USE SCHEMA', COVERAGE.useSchema);
        this.cover(schema, 'SELECT', COVERAGE.readSchema);
        for (let t = 0; t < size.tables / size.schemas; t++) {
          const name = `${wordAt(TOPICS, t)}_${wordAt(GRAINS, t)}_${this.tables.length}`;
          this.tables.push(
            this.addObject('TABLE', schema.id, name, random.chance(0.9) ? team : random.pick(this.users)),
          );
        }
        if (c > 0 || s > 0) continue;
        this.grant(catalog, narrow, 'USE CATALOG');
        this.grant(schema, narrow, 'USE SCHEMA');
        this.grant(schema, narrow, 'SELECT');
      }
    }
  }

  addTableGrants(): void {
    const { random } = this;
    while (this.granted.size < this.size.grants) {
      const grantee = random.pick(random.chance(0.5) ? this.groups : this.users);
      this.grant(random.pick(this.tables), grantee, random.chance(0.8) ? 'SELECT' : 'MODIFY');
    }
  }

  /** Grants to departments until, on average, this share of the users is in one of them. */
  private cover(container: Securable, privilege: Privilege, share: number): void {
    // Someone's groups are drawn one by one, so this is the share of all groups that must lie in a grantee.
    let wanted = (1 - (1 - share) ** (1 / GROUPS_PER_USER)) * this.size.groups;
    while (wanted > 0) {
      const group = this.random.pick(this.departments);
      const weight = this.weights.get(group) as number;
      if (this.random.chance(wanted / weight)) this.grant(container, group, privilege);
      wanted -= weight;
    }
  }

  private grant(object: Securable, grantee: Principal, privilege: Privilege): void {
    const key = `${object.id} ${grantee.id} ${privilege}`;
    if (this.granted.has(key)) return;
    this.granted.add(key);
    this.add('grant', { securableId: object.id, granteeId: grantee.id, privilege, expiresAt: null, requestId: null });
  }

  private addPrincipal(kind: PrincipalKind, name: string): Principal {
    return this.add('principal', {
      kind,
      name,
      active: true,
      accountAdmin: false,
      workspaceId: null,
      membersUnknown: false,
      localOnly: false,
    });
  }

  private addObject(kind: 'CATALOG' | 'SCHEMA' | 'TABLE', parentId: number, name: string, owner: Principal): Securable {
    const subtype = { CATALOG: 'STANDARD', SCHEMA: null, TABLE: 'MANAGED' }[kind];
    return this.add('securable', {
      kind,
      subtype,
      parentId,
      name,
      ownerId: owner.id,
      isolated: false,
      path: null,
      sourcesUnknown: false,
      filtered: false,
    });
  }

  private add<Type extends FactType>(type: Type, fields: Omit<Facts[Type], 'id'>): Facts[Type] {
    // Through JSON, as facts come from a database: one flat object with flat strings.
    const after = JSON.parse(JSON.stringify({ id: this.changes.length + 1, ...fields })) as Facts[Type];
    this.changes.push({ type, before: null, after } as Change);
    return after;
  }
}
