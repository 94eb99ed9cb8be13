import { enforce, refusalToManage } from '@/lib/evaluator/authority';
import type { Draft } from './draft';
import type { CommandOf } from './schema';

export async function setPolicy(draft: Draft, { object: ref, policy }: CommandOf<'setPolicy'>): Promise<void> {
  const viewer = draft.viewer();
  const object = viewer.find(ref);
  enforce(refusalToManage(viewer, object));
  const saysSomething =
    policy && (policy.maxDays !== null || policy.twoApprovers || policy.emails.length + policy.webhooks.length > 0);
  await draft.setDetail(object.id, 'policy', saysSomething ? policy : null);
}
