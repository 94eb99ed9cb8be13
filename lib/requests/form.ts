import { z } from 'zod';
import { groupOptions } from '@/lib/access/group-options';
import type { RequestPolicy } from '@/lib/commands/details';
import { requireValidEnd } from '@/lib/commands/grants';
import { requireAskable, requireAskableOfKind } from '@/lib/evaluator/applicability';
import { fromAnywhere, refusalToAskFor, seesPartsOf, type Wish } from '@/lib/evaluator/approval';
import { enforce } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { explain } from '@/lib/evaluator/explain';
import type { Principal } from '@/lib/evaluator/facts';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import { lookUp, requirePrincipal } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { timeField } from '@/lib/history/past';
import { objectFields, principalField, privilegeField } from '@/lib/questions/fields';
import type { Db } from '@/lib/store/db';
import { DAY } from '@/lib/time';
import { progressOf } from './case';
import { NO_POLICY, policyFor, readPolicies } from './policy';
import { NO_ROUTING, routingOf, type Routing } from './routing';

/** `principal` is who it is for. `group` asks to join that group in place of being granted the privileges. */
export const requestDraftInput = z.strictObject({
  ...objectFields,
  privileges: z.array(privilegeField).min(1).max(50),
  until: timeField.nullish(),
  principal: principalField,
  group: principalField,
});
export type RequestForm = z.output<typeof requestDraftInput>;

export interface ValidForm {
  beneficiary: Principal;
  privileges: Privilege[];
  until: number | null;
  /** The asker does not see the object. Nothing that it is told may then depend on `wish` or `policy`. */
  blind: boolean;
  /** Null when nothing of that name takes these privileges. */
  wish: Wish | null;
  policy: RequestPolicy;
}

export async function validForm(viewer: Viewer, db: Db, form: RequestForm): Promise<ValidForm> {
  const { state, principal: requester, context } = viewer;
  const beneficiary = requirePrincipal(state, form.principal ?? requester.name);
  enforce(refusalToAskFor(viewer, beneficiary));
  const object = form.group === undefined ? lookUp(state, form) : viewer.find(form);
  const place = object && placeOf(state, object);
  const blind = !object || !viewer.sees(object);
  const privileges = [...new Set(form.privileges)]
    .sort()
    .map((word) => (place && !blind ? requireAskable(state, place, word) : requireAskableOfKind(form, word)));
  const until = form.until ?? null;
  requireValidEnd(privileges, until ?? undefined, context.now);
  if (!beneficiary.active) fail('INVALID', `${beneficiary.name} is deactivated.`);
  if (!place || !privileges.every((privilege) => place.shape.gives.has(privilege))) {
    return { beneficiary, privileges, until, blind, wish: null, policy: NO_POLICY };
  }

  const policy = policyFor(state, await readPolicies(db, state, [place.object]), place.object);
  const wish: Wish = { requester, beneficiary, object: place.object, privileges, group: null };
  if (form.group === undefined) return { beneficiary, privileges, until, blind, wish, policy };
  if (until !== null) fail('INVALID', 'Joining a group has no end date.');
  if (!(await groupsFor(viewer, wish, policy)).includes(form.group))
    fail('INVALID', `Joining '${form.group}' is not among the ways to get this access.`);
  return {
    beneficiary,
    privileges,
    until,
    blind,
    wish: { ...wish, group: requirePrincipal(state, form.group) },
    policy,
  };
}

/** The groups that would give all of it. None where access must end, since a membership does not, or on a mirror. */
async function groupsFor(viewer: Viewer, wish: Wish, policy: RequestPolicy): Promise<string[]> {
  if (policy.maxDays !== null || refusalToEdit(viewer.state, 'membership') || !seesPartsOf(viewer, wish)) return [];
  const place = placeOf(viewer.state, wish.object);
  return (await groupOptions(viewer, wish.beneficiary, wish.privileges, place)).map(({ name }) => name);
}

/** Why the policy bars this duration. A blind request is cut to the limit when it is approved. */
export function durationProblem({ blind, until, policy: { maxDays } }: ValidForm, now: number): string | null {
  if (blind || maxDays === null || (until !== null && until <= now + maxDays * DAY)) return null;
  return `Access here can be asked for ${maxDays === 1 ? 'a day' : `${maxDays} days`} at most. Give an end within that time.`;
}

/** The reasons against that no grant would remove. */
export function obstaclesTo(viewer: Viewer, { beneficiary, object, privileges }: Wish): string[] {
  const reasons = privileges.flatMap((privilege) => explain(viewer, beneficiary, privilege, object).reasons);
  return [...new Set(reasons.filter(({ code }) => code !== 'MISSING').map(({ message }) => message))];
}

export interface RequestDraft extends Routing, Pick<RequestPolicy, 'maxDays' | 'twoApprovers'> {
  /** False when the caller may not learn what is missing, or even whether the object exists. It can still ask. */
  known: boolean;
  obstacles: string[];
  /** Why it cannot be sent with this duration. */
  problem: string | null;
  /** Joining one of these would do instead, least extra access first. */
  groups: string[];
}

/** What the form shows before sending. */
export async function draftRequest(reader: Reader, input: RequestForm): Promise<RequestDraft> {
  const viewer = fromAnywhere(reader.viewer);
  const form = await validForm(viewer, reader.store.db, input);
  const { wish, policy } = form;
  const { maxDays, twoApprovers } = form.blind ? NO_POLICY : policy;
  const limits = { maxDays, twoApprovers, problem: durationProblem(form, viewer.context.now) };
  if (!wish || !seesPartsOf(viewer, wish)) return { ...NO_ROUTING, ...limits, known: false, obstacles: [], groups: [] };
  return {
    ...routingOf(viewer, wish, progressOf(viewer.context, wish, form.until, { policy, approvals: [] })),
    ...limits,
    known: true,
    obstacles: obstaclesTo(viewer, wish),
    groups: await groupsFor(viewer, wish, policy),
  };
}
