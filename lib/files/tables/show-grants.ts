import type { GrantRow, Origin } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { rulesOf } from '@/lib/evaluator/kinds';
import type { Privilege } from '@/lib/evaluator/privileges';
import { isoTime } from '@/lib/iso-time';
import { isEmpty, keywordIn, namesPrivilege, objectNameIn, principalIn, type TableKind } from './table-kind';

const OTHER_COLUMNS = [['ActionType'], ['ObjectType'], ['ObjectKey']] as const;
const CONTAINERS = ['METASTORE', 'CATALOG', 'SCHEMA'];

/** Types that an export may give and SQL has no word for. */
const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['DATABASE', 'SCHEMA'],
  ['REGISTERED MODEL', 'MODEL'],
  ['STREAMING TABLE', 'TABLE'],
]);

/**
 * A row on a container may come from the listing of something in it, which has only the grants that pass down. Only a
 * privilege that does not pass down shows that the container itself was listed.
 */
function showsWholeListing(kind: string, privilege: string): boolean {
  if (!CONTAINERS.includes(kind)) return true;
  const { acts, passes = [] } = rulesOf(kind);
  return privilege !== 'BROWSE' && acts.includes(privilege as Privilege) && !passes.includes(privilege as Privilege);
}

function timeIn(cell: string): number | undefined {
  if (isEmpty(cell)) return undefined;
  return (
    isoTime.safeParse(cell).data ??
    fail('INVALID', `The column Until takes a time such as 2030-12-31T23:59:59Z, unlike '${cell.slice(0, 255)}'.`)
  );
}

/** An inherited row already names the container that holds the grant. */
function grantOf(
  [grantee = '', action = '', type = '', key = '', until = '']: readonly string[],
  { file, line }: Origin,
): GrantRow {
  const word = keywordIn(type, 'ObjectType');
  const kind = SYNONYMS.get(word) ?? word;
  const privilege = keywordIn(action, 'ActionType');
  return {
    type: 'grant',
    file,
    line,
    grantee: principalIn(grantee, 'Principal'),
    privilege,
    kind,
    name: kind === 'METASTORE' ? key.toLowerCase() : objectNameIn(key, 'ObjectKey'),
    until: timeIn(until),
    covers: showsWholeListing(kind, privilege) ? 'grants' : undefined,
  };
}

export const SHOW_GRANTS: TableKind = {
  title: 'SHOW GRANTS output',
  columns: [['Principal'], ...OTHER_COLUMNS],
  optional: [['Until']],
  factsOf: (cells, origin) => [grantOf(cells, origin)],
  looksLikeRow: ([, action = '']) => namesPrivilege(action),
};

export const SHARE_GRANTS: TableKind = {
  ...SHOW_GRANTS,
  title: 'SHOW GRANTS output for shares',
  columns: [['Recipient'], ...OTHER_COLUMNS],
  factsOf(cells, origin) {
    const row = grantOf(cells, origin);
    return row.kind === 'SHARE'
      ? [row]
      : fail('INVALID', `A recipient has grants on shares only, not on a ${row.kind}.`);
  },
};
