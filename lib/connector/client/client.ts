import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import { memo } from '@/lib/evaluator/memo';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { sqlSpelling } from '@/lib/evaluator/privileges';
import { securableTypeOf, UC } from '@/lib/wire/names';
import type { UpstreamSettings } from '../settings';
import { collectionOf, type Collection, type Dialect } from './collections';
import { unlessAbsent, upstreamError } from './errors';
import { listOf, maybeText, objectIn, storedText, type UpstreamObject } from './objects';
import { Scim } from './scim';
import { Transport, type Query } from './transport';

export interface UpstreamGrant {
  /** A principal's name, or on a share a recipient's. */
  principal: string;
  /** In SQL's spelling. */
  privilege: string;
}

export interface EffectiveGrant extends UpstreamGrant {
  /** The kind of the container that it is granted on; undefined for the object itself. */
  inheritedFrom?: string;
}

export interface GrantChange {
  principal: string;
  add: readonly string[];
  remove: readonly string[];
}

export interface UpstreamBinding {
  workspace: string;
  readOnly: boolean;
}

/** What upstream said of itself on connecting. */
export interface UpstreamMetastore {
  key: string;
  dialect: Dialect;
  /** False for an open-source server with authorization off, which stores no grants and lets anyone do anything. */
  enforces: boolean;
}

const SUMMARY = { path: `${UC}/metastore_summary` };
const summary = z.object({ metastore_id: storedText, name: maybeText, owner: maybeText });
const workspaceId = z.string().regex(/^\d+$/);

const privilege = z.union([
  storedText.transform((word) => ({ privilege: sqlSpelling(word) })),
  z.object({ privilege: storedText, inherited_from_type: maybeText }).transform((held) => ({
    privilege: sqlSpelling(held.privilege),
    inheritedFrom: held.inherited_from_type?.toUpperCase(),
  })),
]);
const assignment = z.object({ principal: maybeText, privileges: listOf(privilege) });
const binding = z.object({ workspace_id: workspaceId, binding_type: maybeText });
const policy = z.object({ policy_type: storedText });

function spellingKey({ kind, name }: ObjectRef): string {
  return `${kind} ${name.toLowerCase()}`;
}

/** Unity Catalog's API, as Databricks or the open-source server speaks it. Make one for each piece of work. */
export class UpstreamClient {
  readonly scim: Scim;
  /** Compiling a schema costs far more than using it. */
  private readonly pageShapes = new Map<unknown, z.ZodType>();
  private readonly objectShapes = new Map<Collection, z.ZodType<UpstreamObject>>();
  /** The full names that are not in lower case, since the open-source server finds nothing by another case. */
  private readonly spellings = new Map<string, string>();

  private constructor(
    readonly settings: UpstreamSettings,
    private readonly transport: Transport,
    readonly metastore: UpstreamMetastore,
  ) {
    this.scim = new Scim(transport, metastore.dialect);
  }

  /** With `expectedKey`, refuses any other metastore. */
  static async connect(
    settings: UpstreamSettings,
    { expectedKey, signal }: { expectedKey?: string; signal?: AbortSignal } = {},
  ): Promise<UpstreamClient> {
    const transport = new Transport(settings, signal);
    const { metastore_id: key, name, owner } = await transport.call(summary, SUMMARY);
    if (expectedKey !== undefined && key !== expectedKey) {
      const advice = 'Correct GRANTLINE_UPSTREAM_URL, or give the other one an installation of its own.';
      fail(
        'CONFLICT',
        `This installation mirrors metastore ${expectedKey}, but ${settings.url} holds ${key}. ${advice}`,
      );
    }
    // The open-source server gives its id and nothing else.
    const dialect = (name ?? owner) ? 'databricks' : 'open-source';
    const enforces = dialect === 'databricks' || !(await transport.answersAnyone(SUMMARY));
    return new UpstreamClient(settings, transport, { key, dialect, enforces });
  }

  get requests(): number {
    return this.transport.requests;
  }

  /** The workspace that the calls are made from, if any. */
  async currentWorkspace(): Promise<string | undefined> {
    if (this.metastore.dialect === 'open-source') return undefined;
    const path = `${UC}/current-metastore-assignment`;
    const { workspace_id } = await this.transport.call(z.object({ workspace_id: workspaceId }), { path });
    return workspace_id === '0' ? undefined : workspace_id;
  }

  async list(collection: Collection, container: ObjectRef): Promise<UpstreamObject[]> {
    const above = container.name ? this.spelled(container).split('.') : [];
    const [catalog_name, schema_name] = above;
    const query = { ...collection.query, catalog_name, schema_name };
    const listed = await this.pages(collection.path, query, collection.listKey, this.shapeOf(collection));
    const wanted = listed.filter(({ kind }) => (collection.kinds as readonly string[]).includes(kind));
    // Of two that differ only in case, the one in lower case comes last, and is the one that later calls mean.
    wanted.sort((a, b) => compareText(a.spelling ?? a.name, b.spelling ?? b.name));
    for (const { kind, name, spelling = name } of wanted) {
      const fullName = [...above, spelling].join('.');
      const key = spellingKey({ kind, name: fullName });
      if (fullName === fullName.toLowerCase()) this.spellings.delete(key);
      else this.spellings.set(key, fullName);
    }
    return wanted;
  }

  /** Finds out how upstream spells an object that this client has not listed. Call it for its container first. */
  async learnSpelling(ref: ObjectRef, container: ObjectRef): Promise<void> {
    if (this.metastore.dialect === 'databricks' || this.spellings.has(spellingKey(ref))) return;
    if (!(await unlessAbsent(this.readObject(ref)))) await this.list(this.collectionFor(ref), container);
  }

  /** With its owner. */
  async readObject(ref: ObjectRef): Promise<UpstreamObject> {
    if (ref.kind === 'METASTORE') {
      const { owner } = await this.transport.call(summary, SUMMARY);
      const plain = { subtype: null, isolated: false, path: null, filtered: false, browseOnly: false };
      return { kind: ref.kind, name: 'metastore', owner, ...plain };
    }
    const collection = this.collectionFor(ref);
    const query = {
      include_browse: collection.query?.include_browse,
      include_shared_data: ref.kind === 'SHARE' || undefined,
    };
    return this.transport.call(this.shapeOf(collection), { path: this.objectPath(ref), query });
  }

  /** Direct grants only. A token with few rights is given just its own, and is not told so. */
  async readGrants(ref: ObjectRef): Promise<UpstreamGrant[]> {
    if (ref.kind === 'RECIPIENT' || ref.kind === 'PROVIDER') return [];
    return this.assignments(this.grantsPath(ref));
  }

  /** What a principal holds by any grant, its groups' and the containers' included. Databricks only. */
  readEffective(ref: ObjectRef, principal: string): Promise<EffectiveGrant[]> {
    return this.assignments(`${UC}/effective-permissions/${this.typeAndName(ref)}`, principal);
  }

  async readBindings(ref: ObjectRef): Promise<UpstreamBinding[]> {
    const bindings = await this.pages(
      `${UC}/bindings/${this.typeAndName(ref)}`,
      { max_results: 0 },
      'bindings',
      binding,
    );
    return bindings.map((each) => ({
      workspace: each.workspace_id,
      readOnly: each.binding_type === 'BINDING_TYPE_READ_ONLY',
    }));
  }

  /** The types of the tag-based policies that are set on the object itself. */
  async readPolicyTypes(ref: ObjectRef): Promise<string[]> {
    const path = `${UC}/policies/${securableTypeOf(ref.kind)}/${this.segmentOf(ref)}`;
    return (await this.pages(path, {}, 'policies', policy)).map(({ policy_type }) => policy_type);
  }

  /** Privileges are in SQL's spelling. After a timeout it is not sent again, since it may have landed. */
  async changeGrants(ref: ObjectRef, changes: readonly GrantChange[]): Promise<void> {
    const spelled = (words: readonly string[]): string[] =>
      words.map((word) => (this.metastore.dialect === 'databricks' ? word.replaceAll(' ', '_') : word));
    const wire = [];
    for (const { principal, add, remove } of changes) {
      wire.push({ principal: await this.scim.spelled(principal), add: spelled(add), remove: spelled(remove) });
    }
    await this.transport.call(z.unknown(), { method: 'PATCH', path: this.grantsPath(ref), body: { changes: wire } });
  }

  async setOwner(ref: ObjectRef, name: string): Promise<void> {
    if (this.metastore.dialect === 'open-source' && !['STORAGE CREDENTIAL', 'EXTERNAL LOCATION'].includes(ref.kind)) {
      throw upstreamError(501, `Open-source Unity Catalog cannot change the owner of ${inWords(ref)}.`);
    }
    const owner = await this.scim.spelled(name);
    await this.transport.call(z.unknown(), {
      method: 'PATCH',
      path: this.objectPath(ref),
      query: { update_mask: ref.kind === 'EXTERNAL METADATA' ? 'owner' : undefined },
      body: ref.kind === 'CLEAN ROOM' ? { clean_room: { owner } } : { owner },
    });
  }

  private async assignments(path: string, principal?: string): Promise<EffectiveGrant[]> {
    const query = { principal, max_results: this.metastore.dialect === 'databricks' ? 0 : undefined };
    const listed = await this.pages(path, query, 'privilege_assignments', assignment);
    // A deleted principal's grants linger without a name, and give nobody anything.
    return listed.flatMap(({ principal: name, privileges }) =>
      name ? privileges.map((held) => ({ principal: name, ...held })) : [],
    );
  }

  /** Only a missing token ends a listing: an empty page can carry one. */
  private async pages<Item>(path: string, query: Query, listKey: string, item: z.ZodType<Item>): Promise<Item[]> {
    const shape = memo(this.pageShapes, item, () =>
      z
        .object({ [listKey]: listOf(item), next_page_token: z.string().nullish(), error_code: z.never().optional() })
        .transform((page: Record<string, unknown>) => ({ items: page[listKey], next: page.next_page_token })),
    ) as z.ZodType<{ items: Item[]; next?: string | null }>;
    const pages: Item[][] = [];
    const tokens = new Set<string | undefined>();
    for (let page_token: string | undefined; !tokens.has(page_token);) {
      tokens.add(page_token);
      const { items, next } = await this.transport.call(shape, { path, query: { ...query, page_token } });
      pages.push(items);
      if (!next) return pages.flat();
      page_token = next;
    }
    throw upstreamError(0, `Upstream's listing of ${path} repeats itself.`);
  }

  private shapeOf(collection: Collection): z.ZodType<UpstreamObject> {
    return memo(this.objectShapes, collection, () => objectIn(collection));
  }

  private collectionFor(ref: ObjectRef): Collection {
    const collection = collectionOf(this.metastore.dialect, ref.kind);
    if (collection) return collection;
    throw upstreamError(404, `Upstream has nothing of the kind of ${inWords(ref)}.`);
  }

  private spelled(ref: ObjectRef): string {
    return this.spellings.get(spellingKey(ref)) ?? ref.name;
  }

  private segmentOf(ref: ObjectRef): string {
    return encodeURIComponent(ref.kind === 'METASTORE' ? this.metastore.key : this.spelled(ref));
  }

  private objectPath(ref: ObjectRef): string {
    return `${ref.kind === 'METASTORE' ? `${UC}/metastores` : this.collectionFor(ref).path}/${this.segmentOf(ref)}`;
  }

  private typeAndName(ref: ObjectRef): string {
    const openSourceTypes: Record<string, string> = { MODEL: 'registered_model', 'STORAGE CREDENTIAL': 'credential' };
    const special = this.metastore.dialect === 'open-source' ? openSourceTypes[ref.kind] : undefined;
    return `${special ?? securableTypeOf(ref.kind).toLowerCase()}/${this.segmentOf(ref)}`;
  }

  private grantsPath(ref: ObjectRef): string {
    return ref.kind === 'SHARE' ? `${this.objectPath(ref)}/permissions` : `${UC}/permissions/${this.typeAndName(ref)}`;
  }
}
