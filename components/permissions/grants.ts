import type { ListedGrant } from '@/lib/catalog/permissions';
import { isPrivilege, PRIVILEGE_DESCRIPTIONS } from '@/lib/evaluator/privileges';

export interface GrantSource extends Pick<ListedGrant, 'on' | 'inherited'> {
  grants: ListedGrant[];
}

/** One grantee's grants by the object that they were made on, nearest first. */
export function bySource(grants: readonly ListedGrant[]): GrantSource[] {
  const sources = new Map(grants.map(({ on, inherited }) => [on.name, { on, inherited }]));
  return [...sources.values()]
    .sort((a, b) => b.on.name.length - a.on.name.length)
    .map((source) => ({ ...source, grants: grants.filter(({ on }) => on.name === source.on.name) }));
}

export function describePrivilege(privilege: string): string {
  return isPrivilege(privilege)
    ? PRIVILEGE_DESCRIPTIONS[privilege]
    : 'Came with an import. Grantline does not know it, so it gives nothing here.';
}
