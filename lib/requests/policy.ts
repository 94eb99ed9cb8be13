import { z } from 'zod';
import type { RequestPolicy } from '@/lib/commands/details';
import { refusalToManage, type Refusal } from '@/lib/evaluator/authority';
import type { Securable } from '@/lib/evaluator/facts';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import { placeOf, placesUpFrom } from '@/lib/evaluator/place';
import type { State } from '@/lib/evaluator/state/state';
import type { Reader } from '@/lib/gate/gate';
import { objectFields } from '@/lib/questions/fields';
import { inBatches } from '@/lib/store/batches';
import type { Db } from '@/lib/store/db';

export const NO_POLICY: RequestPolicy = { maxDays: null, twoApprovers: false, emails: [], webhooks: [] };

/** Each object's own policy, by its id. */
export type Policies = ReadonlyMap<number, RequestPolicy>;

function levelsUpFrom(state: State, object: Securable): Securable[] {
  return placesUpFrom(state, placeOf(state, object)).map((place) => place.object);
}

/** The policies set on these objects and their containers. */
export async function readPolicies(db: Db, state: State, objects: readonly Securable[]): Promise<Policies> {
  const ids = [...new Set(objects.flatMap((object) => levelsUpFrom(state, object).map(({ id }) => id)))];
  const rows = await inBatches(ids, (batch) =>
    db.detail.findMany({ where: { securableId: { in: batch }, section: 'policy' } }),
  );
  return new Map(rows.map(({ securableId, value }) => [securableId, JSON.parse(value) as RequestPolicy]));
}

function hasDestinations(policy: RequestPolicy | undefined): boolean {
  return policy !== undefined && policy.emails.length + policy.webhooks.length > 0;
}

/** The strictest limits of any level, so that none can be loosened from below, and the nearest destinations. */
export function policyFor(state: State, policies: Policies, object: Securable): RequestPolicy {
  const set = levelsUpFrom(state, object).flatMap(({ id }) => policies.get(id) ?? []);
  const limits = set.flatMap(({ maxDays }) => maxDays ?? []);
  const { emails, webhooks } = set.find(hasDestinations) ?? NO_POLICY;
  return {
    maxDays: limits.length > 0 ? Math.min(...limits) : null,
    twoApprovers: set.some((policy) => policy.twoApprovers),
    emails,
    webhooks,
  };
}

export const policyInput = z.strictObject(objectFields);

type Limits = Pick<RequestPolicy, 'maxDays' | 'twoApprovers'>;

interface Level {
  on: ObjectRef;
  inherited: boolean;
  policy: RequestPolicy;
}

export interface PolicyView {
  /** What holds for the object. */
  limits: Limits;
  /** What would hold if it had no policy of its own. */
  above: Limits;
  /** What is set on it and its containers, nearest first, where the caller may read their metadata. */
  levels: Level[];
  /** The level whose destinations are used. */
  destinations: Level | 'hidden' | null;
  refusal: Refusal;
}

export async function describePolicy(
  { viewer, state, store }: Reader,
  ref: z.output<typeof policyInput>,
): Promise<PolicyView> {
  const object = viewer.find(ref);
  const policies = await readPolicies(store.db, state, [object]);
  const limitsOf = (set: Policies): Limits => {
    const { maxDays, twoApprovers } = policyFor(state, set, object);
    return { maxDays, twoApprovers };
  };
  const shown = (level: Securable): Level | undefined => {
    const policy = policies.get(level.id);
    return policy && viewer.readsMetadata(level)
      ? { on: refOf(state, level), inherited: level.id !== object.id, policy }
      : undefined;
  };
  const levels = levelsUpFrom(state, object);
  const telling = levels.find(({ id }) => hasDestinations(policies.get(id)));
  return {
    limits: limitsOf(policies),
    above: limitsOf(new Map([...policies].filter(([id]) => id !== object.id))),
    levels: levels.flatMap((level) => shown(level) ?? []),
    destinations: telling ? (shown(telling) ?? 'hidden') : null,
    refusal: refusalToManage(viewer, object),
  };
}
