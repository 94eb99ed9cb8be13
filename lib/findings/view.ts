import { z } from 'zod';
import { refusalToManage, type Refusal } from '@/lib/evaluator/authority';
import type { Caveat } from '@/lib/evaluator/caveats';
import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import { extentOf, isWorse, type Extent } from '@/lib/evaluator/findings/extent';
import type { Finding } from '@/lib/evaluator/findings/finding';
import type { FindingFix } from '@/lib/evaluator/findings/fixes';
import { accountOf, findingFilter } from '@/lib/evaluator/findings/rules';
import type { Status } from '@/lib/evaluator/findings/types';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { currentRun } from './run';

export const findingKeyInput = z.strictObject({
  key: z.string().regex(/^[a-z0-9-]{1,64}$/, 'Not the key of a finding'),
});

export type DismissalRow = Awaited<ReturnType<Db['findingDismissal']['findUniqueOrThrow']>>;

/** A finding as one caller sees it. */
export interface FindingView extends Pick<Finding, 'key' | 'type' | 'severity'> {
  status: Status;
  object: ObjectRef;
  principal: Pick<Principal, 'name' | 'kind'> | null;
  reason: string;
  caveats: Caveat[];
  fixes: FindingFix[];
  /** On an open finding, it has become worse since. */
  dismissal: { by: string; at: number; reason: string } | null;
  /** Why the caller may not dismiss or restore it. */
  refusalToDismiss: Refusal;
}

export function statusOf(finding: Finding, row: DismissalRow | null | undefined): Status {
  return row && !isWorse(extentOf(finding), JSON.parse(row.extent) as Extent) ? 'dismissed' : 'open';
}

export function viewOf(viewer: Viewer, finding: Finding, row: DismissalRow | null | undefined): FindingView {
  const { key, type, severity, object, principal } = finding;
  const { reason, fixes, caveats = [] } = accountOf(viewer, finding);
  return {
    key,
    type,
    severity,
    status: statusOf(finding, row),
    object: refOf(viewer.state, object),
    principal: principal && { name: principal.name, kind: principal.kind },
    reason,
    caveats,
    fixes,
    dismissal: row ? { by: row.principalName, at: Number(row.at), reason: row.reason } : null,
    refusalToDismiss: refusalToManage(viewer, object),
  };
}

/** `NOT_FOUND` for hidden and absent alike. The viewer's state must be a saved revision. */
export async function requireFinding(store: Store, viewer: Viewer, key: string): Promise<Finding> {
  const found = (await currentRun(store, viewer.state, viewer.context.now)).byKey.get(key);
  return (
    (found && findingFilter(viewer)(found)) ??
    fail('NOT_FOUND', `There is no finding '${key}' that you can see. It may have been fixed.`)
  );
}

export async function getFinding(
  { viewer, store }: Reader,
  { key }: z.output<typeof findingKeyInput>,
): Promise<FindingView> {
  const finding = await requireFinding(store, viewer, key);
  return viewOf(viewer, finding, await store.db.findingDismissal.findUnique({ where: { key } }));
}
