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
import type { KnownIdentities } from '../identities';
import type { Entry } from '../reach/lineup';
import { compareText } from '../order';
import { pathsOver } from '../paths';
import type { KeptPlaces } from '../place';
import type { Portfolio } from '../reach/portfolio';
import { Index, type Layout } from './fact-index';
import { IdLayer } from './id-layer';
import { Layer } from './layer';
import { Siblings } from './siblings';
import { outdate, sortedAfresh, type Stale, type StaleList } from './stale';
import { TextLayer } from './text-layer';

/** Never in chunks, since every check reads them. */
const BY_GRANTEE: Layout<Grant> = { order: (a, b) => a.granteeId - b.granteeId || a.id - b.id, longestArray: Infinity };
const CHANGES_PER_STEP = 500;

/** What is worked out from the principals on demand, and replaced when one changes. */
interface PrincipalCache {
  sorted?: readonly Principal[];
  staleSorted?: StaleList<Principal>;
  roster?: Roster;
  /** Those that have been asked for, by their exact names. */
  found?: Map<string, Principal>;
}

/** The same, for what also depends on memberships. */
interface MembershipCache {
  identities?: KnownIdentities;
  census?: Census;
  /** With the ids of the groups whose members have changed. */
  staleCensus?: Stale<Census, number>;
  unlistedGroups?: Map<number, Principal[]>;
}

/** The same, for what depends on the objects and their grants. */
interface TreeCache {
  places: KeptPlaces | undefined;
  /** By principal. */
  portfolios: Layer<number, Portfolio> | undefined;
  /** By container. No grant is in them. */
  lineups: Map<number, readonly Entry[]> | undefined;
}

function emptyTreeCache(): TreeCache {
  return { places: undefined, portfolios: undefined, lineups: undefined };
}

/**
 * Every fact that access depends on, indexed. Only its own methods may write to the indexes. A write may replace them,
 * so keep none in a variable across one.
 */
export class State {
  /** The last revision applied; 0 before set-up. */
  revision: number;
  /** The highest id given out so far. */
  lastId: number;
  /** The hash of the first revision, which tells one installation from another. The store sets it. */
  origin: string;
  upstream: Upstream | null;
  principalCache: PrincipalCache;
  membershipCache: MembershipCache;
  treeCache: TreeCache;

  principals: Layer<number, Principal>;
  /** By the name in lower case: groups may differ only by case. */
  principalsNamed: Index<string, Principal>;
  accountAdmins: Layer<number, Principal>;
  workspaceGroups: Index<number, Principal>;
  membersOf: Index<number, Membership>;
  groupsOf: Index<number, Membership>;
  workspaces: Layer<number, Workspace>;
  securables: Layer<number, Securable>;
  children: Layer<number, Siblings>;
  ownedBy: Index<number, Securable>;
  atPath: Index<string, Securable>;
  underPath: Index<string, Securable>;
  grantsTo: Index<number, Grant>;
  bindingsOf: Index<number, Binding>;
  sourcesOf: Index<number, Source>;
  sourcesAt: Index<number, Source>;
  lostSources: Index<string, Source>;
  linksFrom: Index<number, Link>;
  linksTo: Index<number, Link>;
  governedTags: Layer<string, GovernedTag>;
  gapsAt: Index<number, Gap>;
  private grantLists: Index<number, Grant>;
  /** Another state may be reading these very indexes, so they must be forked before the next write. */
  private sharesIndexes: boolean;

  constructor(base?: State) {
    this.revision = base?.revision ?? 0;
    this.lastId = base?.lastId ?? 0;
    this.origin = base?.origin ?? '';
    this.upstream = base?.upstream ?? null;
    this.principalCache = base?.principalCache ?? {};
    this.membershipCache = base?.membershipCache ?? {};
    this.treeCache = base?.treeCache ?? emptyTreeCache();
    this.principals = base?.principals ?? new IdLayer();
    this.principalsNamed = base?.principalsNamed ?? new Index(new TextLayer());
    this.accountAdmins = base?.accountAdmins ?? new IdLayer();
    this.workspaceGroups = base?.workspaceGroups ?? new Index(new IdLayer());
    this.membersOf = base?.membersOf ?? new Index(new IdLayer());
    this.groupsOf = base?.groupsOf ?? new Index(new IdLayer());
    this.workspaces = base?.workspaces ?? new IdLayer();
    this.securables = base?.securables ?? new IdLayer();
    this.children = base?.children ?? new IdLayer();
    this.ownedBy = base?.ownedBy ?? new Index(new IdLayer());
    this.atPath = base?.atPath ?? new Index(new TextLayer());
    this.underPath = base?.underPath ?? new Index(new TextLayer());
    this.grantsTo = base?.grantsTo ?? new Index(new IdLayer());
    this.bindingsOf = base?.bindingsOf ?? new Index(new IdLayer());
    this.sourcesOf = base?.sourcesOf ?? new Index(new IdLayer());
    this.sourcesAt = base?.sourcesAt ?? new Index(new IdLayer());
    this.lostSources = base?.lostSources ?? new Index(new TextLayer());
    this.linksFrom = base?.linksFrom ?? new Index(new IdLayer());
    this.linksTo = base?.linksTo ?? new Index(new IdLayer());
    this.governedTags = base?.governedTags ?? new TextLayer();
    this.gapsAt = base?.gapsAt ?? new Index(new IdLayer());
    this.grantLists = base?.grantLists ?? new Index(new IdLayer(), BY_GRANTEE);
    this.sharesIndexes = base !== undefined;
    if (base) base.sharesIndexes = true;
  }

  /** A copy, in constant time: it stays on this revision whatever its base does, and nobody else sees what it applies. */
  fork(): State {
    return new State(this);
  }

  async withFork<Result>(work: (fork: State) => Result | Promise<Result>): Promise<Result> {
    return work(this.fork());
  }

  /** Expired ones too, ordered by grantee and then by id. */
  grantsOn(securableId: number): readonly Grant[] {
    return this.grantLists.view(securableId);
  }

  /** Ordered by name. */
  childrenOf(securableId: number): readonly Securable[] {
    return this.children.get(securableId)?.sorted() ?? [];
  }

  sortedPrincipals(): readonly Principal[] {
    const cache = this.principalCache;
    return (cache.sorted ??= sortedAfresh(cache.staleSorted, () => this.principals.values(), comparePrincipals));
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
    this.removeAll(changes);
    this.addAll(changes);
  }

  /** `apply`, with a pause every millisecond or so. The state is unfit to read meanwhile, so use a fork of one's own. */
  async applyPaced(changes: readonly Change[], pause: () => Promise<void>): Promise<void> {
    for (const step of [this.removeAll, this.addAll]) {
      for (let start = 0; start < changes.length; start += CHANGES_PER_STEP) {
        step.call(this, changes.slice(start, start + CHANGES_PER_STEP));
        await pause();
      }
    }
  }

  /** Takes all the facts of one type, of which it must hold none yet. */
  load<Type extends FactType>(type: Type, facts: readonly Facts[Type][]): void {
    this.ownIndexes();
    const large = [this.membersOf, this.groupsOf, this.ownedBy, this.grantsTo, this.grantLists];
    for (const index of large) index.defer(facts.length);
    if (type === 'securable') this.makeRoomFor(facts as readonly Securable[]);
    for (const fact of facts) this.index(type, fact, true);
    for (const index of large) index.settle();
  }

  private makeRoomFor(securables: readonly Securable[]): void {
    const counts = new Map<number, number>();
    for (const { parentId } of securables) counts.set(parentId, (counts.get(parentId) ?? 0) + 1);
    for (const [id, count] of counts) this.children.edit(id, () => Siblings.withRoomFor(count));
  }

  /** Removals go first, so that two objects can trade names. */
  private removeAll(changes: readonly Change[]): void {
    for (const { type, before } of changes) if (before) this.index(type, before, false);
  }

  private addAll(changes: readonly Change[]): void {
    for (const { type, after } of changes) if (after) this.index(type, after, true);
  }

  private index<Type extends FactType>(type: Type, fact: Facts[Type], present: boolean): void {
    if (fact.id > this.lastId) this.lastId = fact.id;
    this.ownIndexes();
    State.indexers[type](this, fact, present);
  }

  /** Put off until the first write, since most forks serve one request and only read. */
  private ownIndexes(): void {
    if (!this.sharesIndexes) return;
    this.sharesIndexes = false;
    for (const [name, field] of Object.entries(this)) {
      if (field instanceof Layer || field instanceof Index) Reflect.set(this, name, field.fork());
    }
  }

  private static readonly indexers: {
    [Type in FactType]: (state: State, fact: Facts[Type], present: boolean) => void;
  } = {
    principal(state, principal, present) {
      state.principals.set(principal.id, present ? principal : undefined);
      state.principalsNamed.update(principal.name.toLowerCase(), principal, present);
      state.workspaceGroups.update(principal.workspaceId, principal, present);
      if (principal.accountAdmin) state.accountAdmins.set(principal.id, present ? principal : undefined);
      const { sorted, staleSorted } = state.principalCache;
      state.principalCache = { staleSorted: outdate(sorted, staleSorted, { item: principal, present }) };
      state.membershipCache = {};
    },
    membership(state, membership, present) {
      state.membersOf.update(membership.groupId, membership, present);
      state.groupsOf.update(membership.memberId, membership, present);
      const { census, staleCensus } = state.membershipCache;
      state.membershipCache = { staleCensus: outdate(census, staleCensus, membership.groupId) };
    },
    workspace(state, workspace, present) {
      state.workspaces.set(workspace.id, present ? workspace : undefined);
    },
    securable(state, securable, present) {
      state.securables.set(securable.id, present ? securable : undefined);
      state.treeCache = emptyTreeCache();
      const siblings = state.children.edit<Siblings>(securable.parentId, (shared) => new Siblings(shared));
      siblings.update(securable, present);
      if (!present && siblings.size === 0) state.children.set(securable.parentId, undefined);
      state.ownedBy.update(securable.ownerId, securable, present);
      if (securable.path === null) return;
      state.atPath.update(securable.path, securable, present);
      for (const path of pathsOver(securable.path)) state.underPath.update(path, securable, present);
    },
    grant(state, grant, present) {
      state.grantsTo.update(grant.granteeId, grant, present);
      state.grantLists.update(grant.securableId, grant, present);
      const portfolios = state.treeCache.portfolios?.fork();
      if (portfolios?.has(grant.granteeId)) portfolios.set(grant.granteeId, undefined);
      state.treeCache = { places: undefined, portfolios, lineups: state.treeCache.lineups };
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

function comparePrincipals(a: Principal, b: Principal): number {
  return compareText(a.name, b.name) || a.id - b.id;
}

function missing(type: FactType, id: number): never {
  throw new Error(`The state refers to ${type} ${id}, which it does not hold.`);
}
