import type { Command } from '@/lib/commands/schema';
import { refusalToAdminister, type Refusal } from '@/lib/evaluator/authority';
import type { Principal } from '@/lib/evaluator/facts';
import { ANY_WORKSPACE } from '@/lib/evaluator/identities';
import { compareText } from '@/lib/evaluator/order';
import type { Place } from '@/lib/evaluator/place';
import type { Privilege } from '@/lib/evaluator/privileges';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import { breadthOf, groupsHoldingTheRest } from '@/lib/evaluator/remedies';
import { Subject } from '@/lib/evaluator/subject';
import type { Viewer } from '@/lib/evaluator/viewer';
import { Pacer } from '@/lib/pacer';
import { supposing } from './supposing';

/** Where more would do, those with the fewest grants are weighed. */
const MAX_GROUPS = 20;

export interface GroupOption {
  name: string;
  /** How many more pairs of a privilege and an object joining gives; null when some may be hidden from the caller. */
  extraAccess: number | null;
  command: Command;
  refusal: Refusal;
}

/** The groups whose joining turns a no into a yes, least extra access first. */
export async function groupOptions(
  viewer: Viewer,
  principal: Principal,
  privileges: readonly Privilege[],
  place: Place,
): Promise<GroupOption[]> {
  const subject = new Subject(viewer.context, principal);
  const candidates = [...new Set(privileges.flatMap((privilege) => groupsHoldingTheRest(subject, privilege, place)))];
  const breadth = candidates.length > 0 ? breadthOf(subject) : 0;
  const grantCount = ({ id }: Principal): number => viewer.state.grantsTo.count(id) + viewer.state.ownedBy.count(id);
  const helpful: { name: string; extra: number }[] = [];
  const pacer = new Pacer();
  for (const group of candidates.sort((a, b) => grantCount(a) - grantCount(b)).slice(0, MAX_GROUPS)) {
    // Joining a group that is inside oneself would make a cycle.
    if (new Subject(viewer.context, group).holder(ANY_WORKSPACE).is(principal.id)) continue;
    const membership = { id: viewer.state.lastId + 1, groupId: group.id, memberId: principal.id };
    await supposing(viewer, [{ type: 'membership', before: null, after: membership }], ({ context }) => {
      const member = new Subject(context, principal);
      if (privileges.every((privilege) => member.canAt(privilege, place)))
        helpful.push({ name: group.name, extra: breadthOf(member) - breadth - 1 });
    });
    await pacer.pause();
  }
  return helpful
    .sort((a, b) => a.extra - b.extra || compareText(a.name, b.name))
    .map(({ name, extra }) => ({
      name,
      extraAccess: viewer.hasFullView ? Math.max(extra, 0) : null,
      command: { type: 'setMember', group: name, member: principal.name, present: true },
      refusal: refusalToEdit(viewer.state, 'membership') ?? refusalToAdminister(viewer),
    }));
}
