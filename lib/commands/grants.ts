import { requireGrantable } from '@/lib/evaluator/applicability';
import {
  enforce,
  refusalToGrant,
  refusalToRevoke,
  refusalToShareWith,
  refusalToTransfer,
} from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Grant, Securable } from '@/lib/evaluator/facts';
import { lookUp, lookUpPrincipal, requirePrincipal } from '@/lib/evaluator/names';
import { partitionPoint } from '@/lib/evaluator/order';
import { placeOf } from '@/lib/evaluator/place';
import { goesWithAllPrivileges } from '@/lib/evaluator/privileges';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Draft } from './draft';
import type { CommandOf } from './schema';

/** The last instant that every database and `Date` agree on. */
const LATEST_END = Date.UTC(9999, 11, 31, 23, 59, 59);

export function grantsOf(state: State, securableId: number, granteeId: number): Grant[] {
  const grants = state.grantsOn(securableId);
  const start = partitionPoint(grants, (grant) => grant.granteeId < granteeId);
  return grants.slice(
    start,
    partitionPoint(grants, (grant) => grant.granteeId === granteeId, start),
  );
}

/** Adds a grant without asking who may, unless the very same one stands. */
export function ensureGrant(
  draft: Draft,
  securableId: number,
  granteeId: number,
  privilege: string,
  { expiresAt = null, requestId = null }: Partial<Pick<Grant, 'expiresAt' | 'requestId'>> = {},
): void {
  const isSame = (other: Grant): boolean =>
    other.privilege === privilege && other.expiresAt === expiresAt && other.requestId === requestId;
  if (grantsOf(draft.state, securableId, granteeId).some(isSame)) return;
  draft.add('grant', { securableId, granteeId, privilege, expiresAt, requestId });
}

/** The grantee's id, which must be a recipient's on a share and a principal's anywhere else. */
function requireGrantee(state: State, object: Securable, name: string, recipient: Securable | undefined): number {
  const { id } = recipient ?? requirePrincipal(state, name);
  if (recipient && object.kind !== 'SHARE')
    fail('NOT_APPLICABLE', 'A recipient can be granted SELECT on a share, and nothing else.');
  if (!recipient && object.kind === 'SHARE')
    fail('NOT_APPLICABLE', 'A share is granted to recipients: write RECIPIENT before the name.');
  return id;
}

/** `requestId` is not part of the command, so that no caller can pass a grant off as approved. */
export function grant(draft: Draft, command: CommandOf<'grant'>, requestId: string | null = null): void {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  const recipient = command.recipient ? viewer.find({ kind: 'RECIPIENT', name: command.grantee }) : undefined;
  for (const privilege of command.privileges) enforce(refusalToGrant(viewer, object, privilege));
  if (recipient && object.kind === 'SHARE') enforce(refusalToShareWith(viewer, recipient));
  const granteeId = requireGrantee(draft.state, object, command.grantee, recipient);
  const place = placeOf(draft.state, object);
  const privileges = command.privileges.map((word) => requireGrantable(draft.state, place, word));
  requireValidEnd(privileges, command.until, draft.now);
  for (const privilege of privileges) {
    const { lastId, upstream } = draft.state;
    ensureGrant(draft, object.id, granteeId, privilege, { expiresAt: command.until, requestId });
    if (upstream && draft.state.lastId === lastId)
      draft.restated.push({
        securableId: object.id,
        principalId: granteeId,
        privilege,
        expiresAt: command.until ?? null,
      });
  }
}

export function requireValidEnd(privileges: readonly string[], until: number | undefined, now: number): void {
  if (until === undefined) return;
  if (until <= now) fail('INVALID', 'The end of a grant must lie in the future.');
  if (until > LATEST_END) fail('INVALID', 'The end of a grant must lie before the year 10000.');
  if (privileges.includes('MANAGE')) {
    fail('INVALID', 'MANAGE cannot have an end, since its holder could grant itself the same for good.');
  }
}

/** A share's grants name their recipients, so whoever sees those may revoke from one that is otherwise hidden. */
function findRecipientToRevoke(viewer: Viewer, share: Securable, name: string): Securable {
  const ref = { kind: 'RECIPIENT', name };
  const recipient = lookUp(viewer.state, ref);
  const isListed = recipient && viewer.grantsOn(share).some(({ granteeId }) => granteeId === recipient.id);
  return isListed ? recipient : viewer.find(ref);
}

export function revoke(draft: Draft, command: CommandOf<'revoke'>): void {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  const recipient = command.recipient ? findRecipientToRevoke(viewer, object, command.grantee) : undefined;
  enforce(refusalToRevoke(viewer, object));
  const granteeId = requireGrantee(draft.state, object, command.grantee, recipient);
  const standing = grantsOf(draft.state, object.id, granteeId);
  const place = placeOf(draft.state, object);
  const named = new Set(command.privileges);
  for (const word of command.privileges) {
    // What an import brought can be revoked by name, though it could not be granted.
    if (!standing.some(({ privilege }) => privilege === word)) requireGrantable(draft.state, place, word);
  }
  for (const privilege of named) draft.revokes.push({ securableId: object.id, granteeId, privilege });
  const takesAll = named.has('ALL PRIVILEGES');
  draft.remove(
    'grant',
    standing.filter(({ privilege }) => named.has(privilege) || (takesAll && goesWithAllPrivileges(privilege))),
  );
}

export function setOwner(draft: Draft, command: CommandOf<'setOwner'>): void {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  enforce(refusalToTransfer(viewer, object, lookUpPrincipal(draft.state, command.owner)));
  const ownerId = requirePrincipal(draft.state, command.owner).id;
  if (draft.state.upstream && ownerId === object.ownerId)
    draft.restated.push({ securableId: object.id, principalId: ownerId, privilege: '', expiresAt: null });
  draft.edit('securable', object, { ownerId });
}

/** Removes one grant and leaves its neighbours, which a revoke would not. One that is already gone is no error. */
export function removeGrant(draft: Draft, command: CommandOf<'removeGrant'>): void {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  enforce(refusalToRevoke(viewer, object));
  const removed = draft.state.grantsOn(object.id).filter(({ id }) => id === command.grantId);
  draft.revokes.push(...removed);
  draft.remove('grant', removed);
}
