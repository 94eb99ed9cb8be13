import { z } from 'zod';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import type { Dialect } from './collections';
import { unlessAbsent, upstreamError } from './errors';
import { listOf, maybeText, storedText } from './objects';
import type { Transport } from './transport';

export interface UpstreamPrincipal {
  kind: PrincipalKind;
  /** Upstream's id. */
  key: string;
  /** As grants spell it. Empty when the token may not see it. */
  name: string;
  /** The same in upstream's letter case. */
  spelling?: string;
  /** Undefined when upstream did not say, as it need not to a caller who is no admin. */
  active?: boolean;
  /** The keys of a group's members. SCIM leaves out an empty list and a hidden one alike. */
  members: string[];
  /** The groups that it is in. */
  groups: { key: string; name?: string }[];
  isAccountAdmin: boolean;
  /** A group of the workspace's own, to which Unity Catalog grants nothing. */
  isWorkspaceLocal: boolean;
}

const PAGE_SIZE = 500;
const MAX_EMPTY_PAGES = 3;
const BASES: Record<Dialect, string> = {
  databricks: '/api/2.0/preview/scim/v2',
  'open-source': '/api/1.0/unity-control/scim2',
};
const RESOURCES: Record<PrincipalKind, { path: string; nameField: string }> = {
  USER: { path: 'Users', nameField: 'userName' },
  'SERVICE PRINCIPAL': { path: 'ServicePrincipals', nameField: 'applicationId' },
  GROUP: { path: 'Groups', nameField: 'displayName' },
};

const entries = listOf(z.object({ value: storedText, display: maybeText, primary: z.boolean().nullish() }));
const resource = z.object({
  id: storedText,
  userName: maybeText,
  applicationId: maybeText,
  displayName: maybeText,
  active: z.boolean().nullish(),
  emails: entries,
  members: entries,
  groups: entries,
  roles: entries,
  meta: z.object({ resourceType: maybeText }).nullish(),
});
const page = z.object({ totalResults: z.number().nullish(), Resources: listOf(resource) });

/** Upstream's users, service principals and groups. */
export class Scim {
  constructor(
    private readonly transport: Transport,
    private readonly dialect: Dialect,
  ) {}

  get kinds(): PrincipalKind[] {
    return this.dialect === 'databricks' ? ['USER', 'SERVICE PRINCIPAL', 'GROUP'] : ['USER'];
  }

  /** Whom the credential belongs to. A service principal is answered as a user. */
  async me(): Promise<UpstreamPrincipal> {
    return this.principalIn('USER', await this.transport.call(resource, { path: `${BASES[this.dialect]}/Me` }));
  }

  async list(kind: PrincipalKind, filter?: string): Promise<UpstreamPrincipal[]> {
    const path = this.pathOf(kind);
    const found = new Map<string, UpstreamPrincipal>();
    for (let startIndex = 1, fruitless = 0; fruitless < MAX_EMPTY_PAGES;) {
      const query = { startIndex, count: PAGE_SIZE, filter };
      const { totalResults, Resources } = await this.transport.call(page, { path, query });
      const known = found.size;
      for (const wire of Resources) found.set(wire.id, this.principalIn(kind, wire));
      startIndex += Resources.length;
      // Not every server counts beyond the page, so only an empty one ends the listing.
      if (Resources.length === 0 && startIndex > (totalResults ?? 0)) return [...found.values()];
      fruitless = found.size > known ? 0 : fruitless + 1;
    }
    throw upstreamError(0, `Upstream's listing of ${path} stops short of its total, or repeats itself.`);
  }

  async get(kind: PrincipalKind, key: string): Promise<UpstreamPrincipal | undefined> {
    const path = `${this.pathOf(kind)}/${encodeURIComponent(key)}`;
    const wire = await unlessAbsent(this.transport.call(resource, { path }));
    return wire && this.principalIn(kind, wire);
  }

  /** As a listing has it, which may leave out its members and groups. */
  async named(kind: PrincipalKind, name: string): Promise<UpstreamPrincipal | undefined> {
    if (!this.kinds.includes(kind)) return undefined;
    const filter =
      this.dialect === 'databricks' ? `${RESOURCES[kind].nameField} eq ${JSON.stringify(name)}` : undefined;
    const spelled = (text: string): string => (kind === 'GROUP' ? text : text.toLowerCase());
    const listed = await this.list(kind, filter);
    return listed.find((each) => !each.isWorkspaceLocal && spelled(each.name) === spelled(name));
  }

  /** The open-source server finds a user only by the very letter case of its address. */
  async spelled(name: string): Promise<string> {
    return (this.dialect === 'open-source' && (await this.named('USER', name))?.spelling) || name;
  }

  private pathOf(kind: PrincipalKind): string {
    return `${BASES[this.dialect]}/${RESOURCES[kind].path}`;
  }

  private principalIn(kind: PrincipalKind, wire: z.output<typeof resource>): UpstreamPrincipal {
    const email = (wire.emails.find(({ primary }) => primary) ?? wire.emails[0])?.value;
    const login = this.dialect === 'databricks' ? (wire.applicationId ?? wire.userName) : (email ?? wire.userName);
    return {
      kind,
      key: wire.id,
      name: (kind === 'GROUP' ? wire.displayName : kind === 'USER' ? login?.toLowerCase() : login) ?? '',
      spelling: login,
      active: wire.active ?? undefined,
      members: wire.members.map(({ value }) => value),
      groups: wire.groups.map(({ value, display }) => ({ key: value, name: display })),
      isAccountAdmin: wire.roles.some(({ value }) => value === 'account_admin'),
      isWorkspaceLocal: wire.meta?.resourceType === 'WorkspaceGroup',
    };
  }
}
