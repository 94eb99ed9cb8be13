import { inWords, type ObjectRef } from '@/lib/evaluator/names';

/** "SELECT on table shop.sales.orders for analysts". */
export function grantInWords(grant: ObjectRef & { privilege: string; grantee: { name: string } }): string {
  return `${grant.privilege} on ${inWords(grant)} for ${grant.grantee.name}`;
}
