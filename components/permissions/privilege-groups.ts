import type { Privilege } from '@/lib/evaluator/privileges';

/** Only the order and headings under which privileges are offered. Those that are not listed come under Create or Use. */
const GROUPS: Record<string, readonly Privilege[]> = {
  Enter: ['USE CATALOG', 'USE SCHEMA', 'BROWSE'],
  Read: ['SELECT', 'READ VOLUME', 'EXECUTE', 'READ FILES'],
  Edit: ['MODIFY', 'WRITE VOLUME', 'WRITE FILES', 'REFRESH', 'APPLY TAG', 'MODIFY CLEAN ROOM'],
  Use: [],
  Create: [],
  Administer: ['READ METADATA', 'MANAGE', 'ALL PRIVILEGES', 'MANAGE ALLOWLIST', 'SET SHARE PERMISSION'],
};

function titleOf(privilege: Privilege): string {
  const listed = Object.keys(GROUPS).find((title) => GROUPS[title]?.includes(privilege));
  return listed ?? (privilege.startsWith('CREATE ') ? 'Create' : 'Use');
}

export function groupPrivileges(privileges: readonly Privilege[]): { title: string; privileges: Privilege[] }[] {
  return Object.entries(GROUPS)
    .map(([title, order]) => ({
      title,
      privileges: privileges
        .filter((privilege) => titleOf(privilege) === title)
        .sort((a, b) => order.indexOf(a) - order.indexOf(b)),
    }))
    .filter((group) => group.privileges.length > 0);
}
