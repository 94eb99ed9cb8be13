import { withParams } from '@/components/data/hrefs';
import type { ObjectRef } from '@/lib/evaluator/names';

export function entryHref(revision: number): string {
  return `/activity/${revision}`;
}

export function activityHref({ kind, name }: ObjectRef, principal?: string): string {
  return withParams('/activity', { kind, name, principal });
}

export function requestHref(id: string): string {
  return `/requests/${encodeURIComponent(id)}`;
}
