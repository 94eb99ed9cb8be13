import { withParams } from '@/components/data/hrefs';
import type { ObjectRef } from '@/lib/evaluator/names';

/** Without a principal, the question is about whoever follows the link. */
export function checkHref({ kind, name }: ObjectRef, privilege: string, principal?: string): string {
  return withParams('/access', { tab: 'check', principal, privilege, kind, name });
}

/** Who gained and lost access by one revision. */
export function effectHref(revision: number): string {
  return withParams('/access', { tab: 'changes', fromRevision: String(revision - 1), toRevision: String(revision) });
}

export function reachHref(principal?: string): string {
  return withParams('/access', { tab: 'reach', principal });
}
