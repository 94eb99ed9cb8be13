/**
 * Facts are the rows of the present state. Each is flat and immutable, and takes its id from one counter that all
 * types share and that never goes back.
 */

export const PRINCIPAL_KINDS = ['USER', 'SERVICE PRINCIPAL', 'GROUP'] as const;
export type PrincipalKind = (typeof PRINCIPAL_KINDS)[number];

export interface Principal {
  readonly id: number;
  readonly kind: PrincipalKind;
  /** A user's e-mail is in lower case. */
  readonly name: string;
  readonly active: boolean;
  readonly accountAdmin: boolean;
  /** Set on a workspace's two groups, which count only there. */
  readonly workspaceId: number | null;
  /** An import named this group and none has listed its members. */
  readonly membersUnknown: boolean;
  /** A local account admin whom the mirrored metastore lacks or has deactivated: it signs in, and holds nothing. */
  readonly localOnly: boolean;
}

/** Whether grants and ownership give this principal anything. */
export function holdsRights({ active, localOnly }: Principal): boolean {
  return active && !localOnly;
}

export interface Membership {
  readonly id: number;
  readonly groupId: number;
  readonly memberId: number;
}

export interface Workspace {
  readonly id: number;
  readonly name: string;
}

export interface Securable {
  readonly id: number;
  /** A `Kind`, or an imported one that we do not know. */
  readonly kind: string;
  /** One of the kind's `subtypes`; null when it has none or an import did not say. */
  readonly subtype: string | null;
  /** 0 for the metastore. */
  readonly parentId: number;
  /** Its own part of the name, in lower case. */
  readonly name: string;
  /** Null when an import did not say. */
  readonly ownerId: number | null;
  readonly isolated: boolean;
  /** The URL of a location, external table or volume, or the managed location of a catalog or schema. */
  readonly path: string | null;
  /** An import brought this view or routine without what it reads. */
  readonly sourcesUnknown: boolean;
  /** A row filter or column mask limits what readers get. */
  readonly filtered: boolean;
}

export interface Grant {
  readonly id: number;
  readonly securableId: number;
  /** A principal, or on a share a recipient. */
  readonly granteeId: number;
  /** A `Privilege`, or an imported one that we do not know. */
  readonly privilege: string;
  /** Milliseconds since the epoch. */
  readonly expiresAt: number | null;
  /** The access request whose approval made it. */
  readonly requestId: string | null;
}

export interface Binding {
  readonly id: number;
  readonly securableId: number;
  readonly workspaceId: number;
  readonly readOnly: boolean;
}

export const SOURCE_PRIVILEGES = ['SELECT', 'MODIFY', 'EXECUTE'] as const;

/** Something that the body of a view or routine reads, writes or calls. */
export interface Source {
  readonly id: number;
  readonly securableId: number;
  readonly privilege: (typeof SOURCE_PRIVILEGES)[number];
  /** Null once it is dropped, until an object takes `lostName`. */
  readonly targetId: number | null;
  readonly lostName: string | null;
}

/**
 * - `ASSET`: a share or clean room, to what it holds.
 * - `BUILT ON`: an object, to the credential, location, connection or provider that it needs.
 * - `UPSTREAM`, `DOWNSTREAM`: external metadata, to what it reads or feeds.
 * - `ASSIGN`: a principal, to a governed tag that it may assign.
 */
export type LinkKind = 'ASSET' | 'BUILT ON' | 'UPSTREAM' | 'DOWNSTREAM' | 'ASSIGN';

export interface Link {
  readonly id: number;
  readonly kind: LinkKind;
  readonly fromId: number;
  readonly toId: number;
}

export interface GovernedTag {
  readonly id: number;
  readonly key: string;
  /** A JSON array of strings. When it is empty the tag takes no value. */
  readonly allowedValues: string;
}

/** A part of an object's description. Access never depends on it, so it stays out of memory. */
export interface Detail {
  readonly id: number;
  readonly securableId: number;
  readonly section: string;
  /** JSON, in the shape that `DetailSections` gives the section. */
  readonly value: string;
}

/** The metastore that these facts mirror. Standalone there is none. */
export interface Upstream {
  readonly id: number;
  readonly url: string;
  /** The id that it gives itself, by which another metastore at the same address is told apart. */
  readonly key: string;
}

/** A part of the mirror that answers cannot fully rest on. */
export interface Gap {
  readonly id: number;
  /** The metastore, for `PRINCIPALS`, `RULES` and `WITHIN`. */
  readonly securableId: number;
  /**
   * `OBJECT` is the object itself with all in it, and `CHILDREN` what it may hold besides what is known. `WITHIN` says
   * that some object has a gap of this cause, so that a question about all of them need not look at each.
   */
  readonly part:
    'OBJECT' | 'PRINCIPALS' | 'CHILDREN' | 'GRANTS' | 'BINDINGS' | 'POLICIES' | 'FILTERS' | 'RULES' | 'WITHIN';
  /** Reading it failed, the token may see only some of it, it holds what is not evaluated, or upstream checks nothing. */
  readonly cause: 'STALE' | 'INCOMPLETE' | 'UNEVALUATED' | 'UNENFORCED';
  /** When the last sync without this gap began, in milliseconds since the epoch; 0 if there was none. */
  readonly since: number;
}

export interface Facts {
  principal: Principal;
  membership: Membership;
  workspace: Workspace;
  securable: Securable;
  grant: Grant;
  binding: Binding;
  source: Source;
  link: Link;
  governedTag: GovernedTag;
  detail: Detail;
  upstream: Upstream;
  gap: Gap;
}
export type FactType = keyof Facts;

/** One fact added (no `before`), removed (no `after`) or edited. */
export type Change<T extends FactType = FactType> = {
  [Type in T]: { readonly type: Type; readonly before: Facts[Type] | null; readonly after: Facts[Type] | null };
}[T];

/** The changes that undo these. */
export function inverse(changes: readonly Change[]): Change[] {
  return changes.map(({ type, before, after }) => ({ type, before: after, after: before }) as Change).reverse();
}

export const METASTORE_ID = 1;
export const ACCOUNT_USERS_ID = 2;
export const ACCOUNT_USERS = 'account users';
