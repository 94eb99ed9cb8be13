import { withParams } from '@/components/data/hrefs';
import type { ObjectRef } from '@/lib/evaluator/names';

/** The request form, filled in. It opens whether or not the object can be seen. `ends` is when what is held now does. */
export function askHref({ kind, name }: Partial<ObjectRef>, privilege?: string, ends?: number): string {
  return withParams('/request', { kind, name, privilege, ends: ends?.toString() });
}

export function extendHref(requestId: string): string {
  return withParams('/request', { extend: requestId });
}
