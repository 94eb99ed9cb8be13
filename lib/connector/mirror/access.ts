import type { Draft } from '@/lib/commands/draft';
import { addMember, impliedKind } from '@/lib/commands/principals';
import { addSecurable, nameHolder } from '@/lib/commands/securables';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { METASTORE_ID, type Grant, type Principal, type PrincipalKind, type Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import type { Seen } from '../crawl/reading';

/** One grantee's privileges on one object. */
interface Sides {
  held: Set<string>;
  mirrored: Grant[];
}

/** Databricks names it as the owner of what it makes itself. */
const SYSTEM_USER = 'System user';

/** Under any name, since upstream has already accepted it. */
export function addMirrored(draft: Draft, kind: PrincipalKind, name: string, active = true): Principal {
  const plain = { accountAdmin: false, workspaceId: null, membersUnknown: kind === 'GROUP', localOnly: false };
  return draft.add('principal', { kind, name: kind === 'USER' ? name.toLowerCase() : name, active, ...plain });
}

/** Writes owners, grants and members as upstream holds them, without asking who may. */
export class AccessWriter {
  /** Every principal that a grant or an owner named, and that therefore exists upstream, listed or not. */
  readonly named = new Set<number>();

  constructor(private readonly draft: Draft) {}

  principalId(name: string): number {
    const { draft } = this;
    const kind = name === SYSTEM_USER ? 'SERVICE PRINCIPAL' : impliedKind(name);
    const { id } = lookUpPrincipal(draft.state, name) ?? addMirrored(draft, kind, name);
    this.named.add(id);
    return id;
  }

  setOwner(object: Securable, { owner }: Seen): void {
    const ownerId = owner === undefined ? object.ownerId : this.principalId(owner);
    if (ownerId !== object.ownerId) this.draft.edit('securable', object, { ownerId });
  }

  /** A grant that both sides have stays as it is, with its end and its request. One grantee's changes stay together. */
  setGrants(object: Securable, { grants = [], grantsAreWhole }: Seen): void {
    const { draft } = this;
    const standing = draft.state.grantsOn(object.id);
    if (grants.length + standing.length === 0) return;
    const byGrantee = new Map<number, Sides>();
    const entryOf = (id: number): Sides => memo(byGrantee, id, () => ({ held: new Set<string>(), mirrored: [] }));
    for (const { principal, privilege } of grants) {
      entryOf(object.kind === 'SHARE' ? this.recipientId(principal) : this.principalId(principal)).held.add(privilege);
    }
    for (const grant of standing) entryOf(grant.granteeId).mirrored.push(grant);
    for (const [granteeId, { held, mirrored }] of byGrantee) {
      const gone = mirrored.filter(({ privilege }) => !held.has(privilege));
      if (grantsAreWhole) draft.remove('grant', gone);
      for (const { privilege } of mirrored) held.delete(privilege);
      for (const privilege of held) {
        draft.add('grant', { securableId: object.id, granteeId, privilege, expiresAt: null, requestId: null });
      }
    }
  }

  /** False when it would put a group inside itself, as two readings from different moments can. */
  addMember(group: Principal, memberId: number): boolean {
    try {
      addMember(this.draft, group, this.draft.state.principal(memberId));
      return true;
    } catch (error) {
      if (isGrantlineError(error)) return false;
      throw error;
    }
  }

  /** A share can name a recipient that the token may not list. */
  private recipientId(name: string): number {
    const fields = { kind: 'RECIPIENT', parentId: METASTORE_ID, name: name.toLowerCase(), ownerId: null };
    return (nameHolder(this.draft.state, METASTORE_ID, fields.kind, name) ?? addSecurable(this.draft, fields)).id;
  }
}
