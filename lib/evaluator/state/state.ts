import type {
  Binding,
  Change,
  Facts,
  FactType,
  Gap,
  GovernedTag,
  Grant,
  Link,
  Membership,
  Principal,
  Securable,
  Source,
  Upstream,
  Workspace,
} from '../facts';
import type { Census, Roster } from '../census';
import type { Identities } from '../identities';
import { compareText, partitionPoint } from '../order';
import { pathsOver } from '../paths';
import { Index } from './fact-index';
import { Layer } from './layer';
import { Siblings } from './siblings';

const NO_GRANTS: readonly Grant[] = [];

/** What is worked out from the principals on demand, and dropped when one changes. */
interface PrincipalCache {
  sorted?: readonly Principal[];
  roster?: Roster;
}

/** The same, for what also depends on memberships. */
interface MembershipCache {
  identities?: Map<number, Identities>;
  census?: Census;
  unlistedGroups?: Map<number, Principal[]>;
}

/** Every fact that access depends on, indexed. Only `apply` and `load` may write to the indexes. */
export class State {
  /** The last revision applied; 0 before set-up. */
  revision: number;
  /** The highest id given out so far. */
  lastId: number;
  upstream: Upstream | null;
  principalCache: PrincipalCache;
  membershipCache: MembershipCache;

  readonly principals: Layer<number, Principal>;
  /** By the name in lower case: groups may differ only by case. */
  readonly principalsNamed: Index<string, Principal>;
  readonly accountAdmins: Layer<number, Principal>;
  readonly workspaceGroups: Index<number, Principal>;
  readonly membersOf: Index<number, Membership>;
  readonly groupsOf: Index<number, Membership>;
  readonly workspaces: Layer<number, Workspace>;
  readonly securables: Layer<number, Securable>;
  readonly children: Layer<number, Siblings>;
  readonly ownedBy: Index<number, Securable>;
  readonly atPath: Index<string, Securable>;
  readonly underPath: Index<string, Securable>;
  readonly grantsTo: Index<number, Grant>;
  readonly bindingsOf: Index<number, Binding>;
  readonly sourcesOf: Index<number, Source>;
  readonly sourcesAt: Index<number, Source>;
  readonly lostSources: Index<string, Source>;
  readonly linksFrom: Index<number, Link>;
  readonly linksTo: Index<number, Link>;
  readonly governedTags: Layer<string, GovernedTag>;
  readonly gapsAt: Index<number, Gap>;
  private readonly grantLists: Layer<number, Grant[]>;

  constructor(base?: State) {
    this.revision = base?.revision ?? 0;
    this.lastId = base?.lastId ?? 0;
    this.upstream = base?.upstream ?? null;
    this.principalCache = base?.principalCache ?? {};
    this.membershipCache = base?.membershipCache ?? {};
    this.principals = new Layer(base?.principals);
    this.principalsNamed = new Index(base?.principalsNamed);
    this.accountAdmins = new Layer(base?.accountAdmins);
    this.workspaceGroups = new Index(base?.workspaceGroups);
    this.membersOf = new Index(base?.membersOf);
    this.groupsOf = new Index(base?.groupsOf);
    this.workspaces = new Layer(base?.workspaces);
    this.securables = new Layer(base?.securables);
    this.children = new Layer(base?.children, (siblings) => siblings.copy());
    this.ownedBy = new Index(base?.ownedBy);
    this.atPath = new Index(base?.atPath);
    this.underPath = new Index(base?.underPath);
    this.grantsTo = new Index(base?.grantsTo);
    this.bindingsOf = new Index(base?.bindingsOf);
    this.sourcesOf = new Index(base?.sourcesOf);
    this.sourcesAt = new Index(base?.sourcesAt);
    this.lostSources = new Index(base?.lostSources);
    this.linksFrom = new Index(base?.linksFrom);
    this.linksTo = new Index(base?.linksTo);
    this.governedTags = new Layer(base?.governedTags);
    this.gapsAt = new Index(base?.gapsAt);
    this.grantLists = new Layer(base?.grantLists, (grants) => [...grants]);
  }

  /** Runs `work` on a fork: it stays on this revision however long it takes, and nobody else sees what it applies. */
  async withFork<Result>(work: (fork: State) => Result | Promise<Result>): Promise<Result> {
    const fork = new State(this);
    try {
      return await work(fork);
    } finally {
      for (const field of Object.values(fork)) if (field instanceof Layer || field instanceof Index) field.release();
    }
  }

  /** Expired ones too, ordered by grantee and then by id. */
  grantsOn(securableId: number): readonly Grant[] {
    return this.grantLists.get(securableId) ?? NO_GRANTS;
  }

  /** Ordered by name. */
  childrenOf(securableId: number): readonly Securable[] {
    return this.children.get(securableId)?.sorted() ?? [];
  }

  sortedPrincipals(): readonly Principal[] {
    return (this.principalCache.sorted ??= this.principals.values().sort((a, b) => compareText(a.name, b.name)));
  }

  /** For an id that another fact holds, and so must exist. */
  securable(id: number): Securable {
    return this.securables.get(id) ?? missing('securable', id);
  }

  /** For an id that another fact holds, and so must exist. */
  principal(id: number): Principal {
    return this.principals.get(id) ?? missing('principal', id);
  }

  /** Applies one change set, which names each fact at most once, in any order. */
  apply(changes: readonly Change[]): void {
    // Removals go first, so that two objects can trade names.
    for (const { type, before } of changes) if (before) this.index(type, before, false);
    for (const { type, after } of changes) if (after) this.index(type, after, true);
  }

  load<Type extends FactType>(type: Type, facts: Iterable<Facts[Type]>): void {
    for (const fact of facts) this.index(type, fact, true);
  }

  private index<Type extends FactType>(type: Type, fact: Facts[Type], present: boolean): void {
    if (fact.id > this.lastId) this.lastId = fact.id;
    State.indexers[type](this, fact, present);
  }

  private static readonly indexers: {
    [Type in FactType]: (state: State, fact: Facts[Type], present: boolean) => void;
  } = {
    principal(state, principal, present) {
      state.principals.set(principal.id, present ? principal : undefined);
      state.principalsNamed.update(principal.name.toLowerCase(), principal, present);
      state.workspaceGroups.update(principal.workspaceId, principal, present);
      if (principal.accountAdmin) state.accountAdmins.set(principal.id, present ? principal : undefined);
      state.principalCache = {};
      state.membershipCache = {};
    },
    membership(state, membership, present) {
      state.membersOf.update(membership.groupId, membership, present);
      state.groupsOf.update(membership.memberId, membership, present);
      state.membershipCache = {};
    },
    workspace(state, workspace, present) {
      state.workspaces.set(workspace.id, present ? workspace : undefined);
    },
    securable(state, securable, present) {
      state.securables.set(securable.id, present ? securable : undefined);
      const siblings = state.children.edit(securable.parentId, () => new Siblings());
      siblings.update(securable, present);
      if (!present && siblings.size === 0) state.children.set(securable.parentId, undefined);
      state.ownedBy.update(securable.ownerId, securable, present);
      if (securable.path === null) return;
      state.atPath.update(securable.path, securable, present);
      for (const path of pathsOver(securable.path)) state.underPath.update(path, securable, present);
    },
    grant(state, grant, present) {
      state.grantsTo.update(grant.granteeId, grant, present);
      // Most objects have one grant, and a literal takes a third of the memory of a grown array.
      if (present && !state.grantLists.get(grant.securableId)) return state.grantLists.set(grant.securableId, [grant]);
      const grants = state.grantLists.edit(grant.securableId, () => []);
      const at = partitionPoint(grants, (other) => (other.granteeId - grant.granteeId || other.id - grant.id) < 0);
      if (present) grants.splice(at, 0, grant);
      else if (grants[at]?.id === grant.id) grants.splice(at, 1);
      if (grants.length === 0) state.grantLists.set(grant.securableId, undefined);
    },
    binding(state, binding, present) {
      state.bindingsOf.update(binding.securableId, binding, present);
    },
    source(state, source, present) {
      state.sourcesOf.update(source.securableId, source, present);
      state.sourcesAt.update(source.targetId, source, present);
      state.lostSources.update(source.lostName, source, present);
    },
    link(state, link, present) {
      state.linksFrom.update(link.fromId, link, present);
      state.linksTo.update(link.toId, link, present);
    },
    governedTag(state, tag, present) {
      state.governedTags.set(tag.key, present ? tag : undefined);
    },
    detail() {},
    upstream(state, upstream, present) {
      state.upstream = present ? upstream : null;
    },
    gap(state, gap, present) {
      state.gapsAt.update(gap.securableId, gap, present);
    },
  };
}

function missing(type: FactType, id: number): never {
  throw new Error(`The state refers to ${type} ${id}, which it does not hold.`);
}
