import { rulesOf } from '@/lib/evaluator/kinds';

export const UC = '/api/2.1/unity-catalog';

/** A kind's `SecurableType`: a view is a TABLE, a model a FUNCTION, and a service credential a CREDENTIAL. */
export function securableTypeOf(kind: string): string {
  return (kind === 'STORAGE CREDENTIAL' ? kind : rulesOf(kind).namespace).replaceAll(' ', '_');
}
