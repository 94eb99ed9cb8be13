import { withParams } from '@/components/data/hrefs';
import type { ObjectRef } from '@/lib/evaluator/names';

/** The request form, filled in. It opens whether or not the object can be seen. */
export function askHref({ kind, name }: Partial<ObjectRef>, privilege?: string): string {
  return withParams('/request', { kind, name, privilege });
}

export function extendHref(requestId: string): string {
  return withParams('/request', { extend: requestId });
}
