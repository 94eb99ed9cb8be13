import type { Command } from '@/lib/commands/schema';
import { refusalToAdminister, refusalToRevoke, refusalToTransfer, type Refusal } from '@/lib/evaluator/authority';
import type { Change, Principal } from '@/lib/evaluator/facts';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import { granteeName, inWords, refOf } from '@/lib/evaluator/names';
import { cutsFor, type Cut } from '@/lib/evaluator/remedies';
import { Subject } from '@/lib/evaluator/subject';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Asked } from './check';
import { supposing } from './supposing';
import { surveyImpact } from './survey';

export interface Removal {
  /** What to do, a step each. */
  steps: string[];
  commands: Command[];
  refusal: Refusal;
  /** Who else loses anything by it. */
  othersLosing: { total: number; names: string[] };
  objectsAffected: number;
  broken: string[];
}

interface Step {
  words: string;
  command: Command;
  change: Change;
  refusal: Refusal;
}

function stepsOf(viewer: Viewer, principal: Principal, { grants, memberships, owned }: Cut): Step[] {
  const { state, principal: heir } = viewer;
  const revoking = grants.map((grant): Step => {
    const object = state.securable(grant.securableId);
    return {
      words: `Revoke ${grant.privilege} on ${inWords(refOf(state, object))} from ${granteeName(state, grant.granteeId)}`,
      command: { type: 'removeGrant', object: refOf(state, object), grantId: grant.id },
      change: { type: 'grant', before: grant, after: null },
      refusal: refusalToRevoke(viewer, object),
    };
  });
  const leaving = memberships.map((membership): Step => {
    const group = state.principal(membership.groupId).name;
    return {
      words: `Remove ${principal.name} from group ${group}`,
      command: { type: 'setMember', group, member: principal.name, present: false },
      change: { type: 'membership', before: membership, after: null },
      refusal: refusalToEdit(state, 'membership') ?? refusalToAdminister(viewer),
    };
  });
  const transferring = owned.map((object): Step => ({
    words: `Make ${heir.name} the owner of ${inWords(refOf(state, object))}`,
    command: { type: 'setOwner', object: refOf(state, object), owner: heir.name },
    change: {
      type: 'securable',
      before: object,
      after: { ...object, ownerId: state.principals.get(heir.id)?.id ?? null },
    },
    refusal: refusalToTransfer(viewer, object, heir),
  }));
  return [...revoking, ...leaving, ...transferring];
}

function deactivation(viewer: Viewer, principal: Principal): Step {
  return {
    words: `Deactivate ${principal.name}, which ends all their access`,
    command: { type: 'setActive', name: principal.name, active: false },
    change: { type: 'principal', before: principal, after: { ...principal, active: false } },
    refusal: refusalToEdit(viewer.state, 'principal') ?? refusalToAdminister(viewer),
  };
}

/** The ways to turn a yes into a no, each tried out, fewest others hit first and deactivation last. */
export async function removals(viewer: Viewer, { principal, privilege, place }: Asked): Promise<Removal[]> {
  const cuts = cutsFor(viewer.context, principal, privilege, place).filter(({ on }) => viewer.seesAllGrantsOn(on));
  const found: Removal[] = [];
  const tryOut = async (steps: Step[]): Promise<void> => {
    const changes = steps.map(({ change }) => change);
    await supposing(viewer, changes, async (after) => {
      if (
        new Subject(after.context, after.state.principal(principal.id)).can(
          privilege,
          after.state.securable(place.object.id),
        )
      )
        return;
      const { principalsLosing, losing, objectsAffected, broken } = await surveyImpact(viewer, after, changes);
      const names = losing.map(({ name }) => name).filter((name) => name !== principal.name);
      found.push({
        steps: steps.map(({ words }) => words),
        commands: steps.map(({ command }) => command),
        refusal: steps.find(({ refusal }) => refusal)?.refusal ?? null,
        othersLosing: { total: Math.max(principalsLosing - (principal.kind === 'GROUP' ? 0 : 1), 0), names },
        objectsAffected,
        broken,
      });
    });
  };
  for (const cut of cuts) await tryOut(stepsOf(viewer, principal, cut));
  found.sort((a, b) => a.othersLosing.total - b.othersLosing.total || a.objectsAffected - b.objectsAffected);
  const isLastAdmin =
    principal.accountAdmin &&
    viewer.state.accountAdmins.values().every(({ id, active }) => id === principal.id || !active);
  if (principal.kind !== 'GROUP' && !isLastAdmin) await tryOut([deactivation(viewer, principal)]);
  return found;
}
