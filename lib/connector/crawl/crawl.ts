import type { Gap, PrincipalKind } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import { collectionsIn, type Collection } from '../client/collections';
import { isUpstreamError, unlessAbsent, type UpstreamError } from '../client/errors';
import type { UpstreamObject } from '../client/objects';
import type { Calls } from './calls';
import { doubtEmptyGroups, readDirectory } from './directory';
import { lack, nameOf, walk, worseOf, type Failure, type Reading, type Seen } from './reading';
import { SecondListing } from './second-listing';
import { TokenSight } from './token-sight';

/** What the mirror holds. Whatever of it a listing lacks is asked for by itself before it counts as gone. */
export interface Known {
  principalKeys(kind: PrincipalKind): string[];
  childrenOf(container: ObjectRef): Promise<readonly { kind: string; name: string }[]>;
  has(seen: Seen): boolean;
  /** The top-level objects, and the metastore, in which a rename during the reading may have misled it. */
  doubtsIn(metastore: Seen): Promise<ReadonlySet<Seen>>;
}

export interface Counts {
  found: number;
  read: number;
}

/** What holds for everything in a container. */
interface Scope {
  isOverseen: boolean;
  hasPolicies: boolean;
}

/** What a server answers for a part of the API that it lacks or has turned off, such as clean rooms without sharing. */
const NOT_SERVED = [400, 404, 501];
const FILTER_POLICIES = ['POLICY_TYPE_ROW_FILTER', 'POLICY_TYPE_COLUMN_MASK'];
const TAKES_POLICIES = ['METASTORE', 'CATALOG', 'SCHEMA', 'TABLE'];

function refIn(container: ObjectRef, { kind, name }: ObjectRef): ObjectRef {
  return { kind, name: container.name ? `${container.name}.${name}` : name };
}

/** Unity Catalog's grants do not govern these. */
function isLeftOut({ kind, name, builtIn }: Pick<UpstreamObject, 'kind' | 'name' | 'builtIn'>): boolean {
  return builtIn === 'INTERNAL' || ['SCHEMA information_schema', 'CATALOG hive_metastore'].includes(`${kind} ${name}`);
}

export function usesSources({ kind, subtype }: Pick<UpstreamObject, 'kind' | 'subtype'>): boolean {
  return rulesOf(kind).defined === true || subtype === 'STREAMING';
}

/** Reads all of upstream, and changes nothing. */
export async function crawl(calls: Calls, known: Known, counts: Counts): Promise<Reading> {
  const { client } = calls;
  const { dialect, enforces } = client.metastore;
  const directory = await readDirectory(calls, known.principalKeys);
  const me = enforces ? await calls.attempt(client.scim.me()) : undefined;
  if (isUpstreamError(me)) calls.note(null, me);
  const sight = new TokenSight(client.metastore, isUpstreamError(me) ? undefined : me, directory.principals);
  const workspace = await client.currentWorkspace();
  const ref = { kind: 'METASTORE', name: '' };
  const metastore: Seen = await client.readObject(ref);
  counts.found++;

  const crawler = new Crawler(calls, known, counts, sight, workspace);
  const isOverseen = await crawler.visit(metastore, ref, { isOverseen: false, hasPolicies: dialect === 'databricks' });
  const doubted = await known.doubtsIn(metastore);
  if (doubted.size > 0) {
    const second = new SecondListing(known.has);
    await crawler.listAgain(metastore, ref, second, (child) => doubted.has(child));
    await second.removeFormerNames(metastore);
  }
  if (!sight.seesMembers(isOverseen, directory.principals)) doubtEmptyGroups(directory);
  if (directory.failure) lack(metastore, 'PRINCIPALS', directory.failure);
  if (dialect === 'open-source') lack(metastore, 'RULES', enforces ? 'UNEVALUATED' : 'UNENFORCED');
  directory.principals = directory.principals.filter(({ isWorkspaceLocal }) => !isWorkspaceLocal);
  return { metastore, directory, workspace };
}

class Crawler {
  /** For what is in each container. */
  private readonly scopes = new Map<Seen, Scope>();

  constructor(
    private readonly calls: Calls,
    private readonly known: Known,
    private readonly counts: Counts,
    private readonly sight: TokenSight,
    private readonly workspace: string | undefined,
  ) {}

  /** Reads what a listing does not tell of an object, and then all in it. Gives whether the token sees all of that. */
  async visit(seen: Seen, ref: ObjectRef, above: Scope): Promise<boolean> {
    const { client } = this.calls;
    const { dialect, enforces } = client.metastore;
    if (enforces) seen.grants = await this.read(seen, ref, 'GRANTS', client.readGrants(ref));
    let isOverseen = this.sight.judge(seen, above.isOverseen);
    if (seen.grants && !seen.grantsAreWhole) lack(seen, 'GRANTS', 'INCOMPLETE');
    if (!seen.browseOnly) await this.readRest(seen, ref);
    if (seen.isolated && this.workspace && seen.kind === 'CATALOG') {
      // Not even an admin sees into a catalog from a workspace that it is not bound to.
      isOverseen &&= seen.bindings?.some(({ workspace }) => workspace === this.workspace) === true;
    }
    if (seen.builtIn) lack(seen, 'RULES', 'UNEVALUATED');
    const hasPolicies = above.hasPolicies && !seen.builtIn && (await this.readPolicies(seen, ref));
    if (collectionsIn(dialect, seen.kind).length > 0) {
      this.scopes.set(seen, { isOverseen, hasPolicies });
      seen.children = await this.listChildren(seen, ref);
    }
    this.counts.read++;
    await this.visitAll(seen, ref, seen.children ?? []);
    return isOverseen;
  }

  /** Reads whatever now has another name than it had in the first listing, here and in the containers `within`. */
  async listAgain(seen: Seen, ref: ObjectRef, second: SecondListing, within: (child: Seen) => boolean): Promise<void> {
    const { unchanged, arrived } = second.merge(seen, await this.listChildren(seen, ref));
    await this.visitAll(seen, ref, arrived);
    for (const child of arrived) await walk(child, second.confirm);
    const containers = unchanged.filter((child) => child.children && within(child));
    await this.calls.forEach(containers, (child) => this.listAgain(child, refIn(ref, child), second, () => true));
  }

  private async visitAll(container: Seen, ref: ObjectRef, children: readonly Seen[]): Promise<void> {
    this.counts.found += children.length;
    await this.calls.forEach(children, async (child) => {
      await this.visit(child, refIn(ref, child), this.scopes.get(container) as Scope);
    });
  }

  /** Undefined, and a gap in this part, when the call fails. */
  private async read<Result>(
    seen: Seen,
    ref: ObjectRef,
    part: Gap['part'],
    call: Promise<Result>,
  ): Promise<Result | undefined> {
    const result = await this.calls.attempt(call);
    if (!isUpstreamError(result)) return result;
    lack(seen, part, this.calls.note(ref, result));
    return undefined;
  }

  private async readRest(seen: Seen, ref: ObjectRef): Promise<void> {
    const { client } = this.calls;
    if (client.metastore.dialect === 'open-source') {
      // It has no bindings, and lists all that it knows of an object.
      if (rulesOf(seen.kind).bindable) seen.bindings = [];
      return;
    }
    if (rulesOf(seen.kind).bindable) {
      const call = client.readBindings(ref);
      // The bindings of an open object decide nothing.
      const bindings = await (seen.isolated ? this.read(seen, ref, 'BINDINGS', call) : this.calls.attempt(call));
      if (!isUpstreamError(bindings)) seen.bindings = bindings;
    }
    if (seen.kind === 'SHARE' || (usesSources(seen) && !seen.sources)) {
      const whole = await this.read(seen, ref, 'OBJECT', client.readObject(ref));
      seen.sources = whole?.sources;
      if (whole && seen.kind === 'SHARE') seen.assets = whole.assets ?? [];
    }
  }

  /** Gives whether those in it are worth asking for. */
  private async readPolicies(seen: Seen, ref: ObjectRef): Promise<boolean> {
    if (!TAKES_POLICIES.includes(rulesOf(seen.kind).namespace)) return false;
    const types = await this.calls.attempt(this.calls.client.readPolicyTypes(ref));
    if (!isUpstreamError(types)) {
      if (types.some((type) => FILTER_POLICIES.includes(type))) lack(seen, 'FILTERS', 'UNEVALUATED');
      if (types.some((type) => !FILTER_POLICIES.includes(type))) lack(seen, 'POLICIES', 'UNEVALUATED');
      return true;
    }
    const { upstreamStatus: status } = types;
    // Not every release takes a policy on the metastore, or on a view.
    if (seen.kind === 'METASTORE' && NOT_SERVED.includes(status)) return true;
    if (seen.kind === 'CATALOG' && NOT_SERVED.includes(status)) return false;
    if (seen.kind.endsWith('VIEW') && status === 400) return false;
    lack(seen, 'POLICIES', this.calls.note(ref, types));
    return true;
  }

  private async listChildren(seen: Seen, ref: ObjectRef): Promise<Seen[]> {
    const { client } = this.calls;
    const collections = collectionsIn(client.metastore.dialect, seen.kind);
    const found = new Map<string, Seen>();
    const doubt = ({ kinds }: Collection, cause: Failure): void => {
      const unlisted = (seen.unlisted ??= new Map<string, Failure>());
      for (const kind of kinds) unlisted.set(kind, worseOf(unlisted.get(kind), cause));
    };
    const known = await this.known.childrenOf(ref);

    await this.calls.forEach(collections, async (collection) => {
      const failed = (error: UpstreamError): void => doubt(collection, this.calls.note(ref, error));
      const mirrored = known.filter(({ kind }) => (collection.kinds as readonly string[]).includes(kind));
      const listed = await this.calls.attempt(client.list(collection, ref));
      if (isUpstreamError(listed)) {
        const isOptional = seen.kind === 'METASTORE' && collection.kinds[0] !== 'CATALOG' && mirrored.length === 0;
        return isOptional && NOT_SERVED.includes(listed.upstreamStatus) ? undefined : failed(listed);
      }
      for (const child of listed) {
        // A period would make its full name mean another object, and so would a twin in another letter case.
        const isNameable = !/^$|[.\p{Cc}]/u.test(child.name);
        if (!isNameable || (found.get(nameOf(child)) ?? child).key !== child.key) doubt(collection, 'INCOMPLETE');
        if (isNameable) found.set(nameOf(child), child);
      }
      if (!this.scopes.get(seen)?.isOverseen) return doubt(collection, 'INCOMPLETE');
      const missing = mirrored.filter((child) => !found.has(nameOf(child)));
      await this.calls.forEach(missing, async (child) => {
        const again = await this.calls.attempt(unlessAbsent(client.readObject(refIn(ref, child))));
        if (isUpstreamError(again)) failed(again);
        else if (again && nameOf(again) === nameOf(child)) found.set(nameOf(again), again);
      });
    });
    for (const cause of new Set(seen.unlisted?.values())) lack(seen, 'CHILDREN', cause);
    return [...found.keys()]
      .sort()
      .map((name) => found.get(name) as Seen)
      .filter((child) => !isLeftOut(child));
  }
}
