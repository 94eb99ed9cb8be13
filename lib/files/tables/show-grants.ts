import type { GrantRow, Origin } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { isPrivilege, sqlSpelling } from '@/lib/evaluator/privileges';
import { keywordIn, objectNameIn, principalIn, type TableKind } from './table-kind';

const OTHER_COLUMNS = [['ActionType'], ['ObjectType'], ['ObjectKey']] as const;

/** Types that an export may give and SQL has no word for. */
const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['DATABASE', 'SCHEMA'],
  ['REGISTERED MODEL', 'MODEL'],
  ['STREAMING TABLE', 'TABLE'],
]);

/** An inherited row already names the container that holds the grant. */
function grantOf(
  [grantee = '', action = '', type = '', key = '']: readonly string[],
  { file, line }: Origin,
): GrantRow {
  const word = keywordIn(type, 'ObjectType');
  const kind = SYNONYMS.get(word) ?? word;
  return {
    type: 'grant',
    file,
    line,
    grantee: principalIn(grantee, 'Principal'),
    privilege: keywordIn(action, 'ActionType'),
    kind,
    name: kind === 'METASTORE' ? key.toLowerCase() : objectNameIn(key, 'ObjectKey'),
  };
}

export const SHOW_GRANTS: TableKind = {
  title: 'SHOW GRANTS output',
  columns: [['Principal'], ...OTHER_COLUMNS],
  factOf: grantOf,
  looksLikeRow: ([, action = '']) => isPrivilege(sqlSpelling(action)),
};

export const SHARE_GRANTS: TableKind = {
  ...SHOW_GRANTS,
  title: 'SHOW GRANTS output for shares',
  columns: [['Recipient'], ...OTHER_COLUMNS],
  factOf(cells, origin) {
    const row = grantOf(cells, origin);
    return row.kind === 'SHARE' ? row : fail('INVALID', `A recipient has grants on shares only, not on a ${row.kind}.`);
  },
};
