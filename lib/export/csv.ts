import type { Grant } from '@/lib/evaluator/facts';
import { compareText } from '@/lib/evaluator/order';
import { csvRows, timeCell, type Cell } from '@/lib/questions/question';
import { inBackticks } from '@/lib/sql/literals';
import { isAmong, type ObjectChange } from './difference';
import type { Format } from './format';

/** Those of SHOW GRANTS, so that an import knows the file. */
const COLUMNS = ['Principal', 'ActionType', 'ObjectType', 'ObjectKey', 'Until'];
/** Other names, so that an import never takes a revoke for a grant. */
const CHANGE_COLUMNS = ['Change', 'Who', 'Privilege', 'Kind', 'Name', 'Until'];
const ROWS_AT_ONCE = 500;

/** Backticks keep a name from being a formula, trimmed or taken for empty. Unlike an apostrophe, they read back exactly. */
function nameCell(name: string): string {
  return /^[^\p{L}\p{N}_]|`|[^\S ]|^null$/u.test(name) ? inBackticks(name) : name;
}

/** Each once, by privilege. */
function onlyIn(grants: readonly Grant[], others: readonly Grant[]): Grant[] {
  return grants
    .filter((grant, index) => !isAmong(others, grant) && !isAmong(grants.slice(0, index), grant))
    .sort((a, b) => compareText(a.privilege, b.privilege));
}

/** In the order of `CHANGE_COLUMNS`. */
function rowsOf({ object, holdings, owner }: ObjectChange): Cell[][] {
  const on = [object.kind, object.name.split('.').map(nameCell).join('.')];
  const rows = holdings.flatMap(({ grantee, before, after }) => {
    const row = (change: string, { privilege, expiresAt }: Grant): Cell[] => [
      change,
      nameCell(grantee),
      privilege,
      ...on,
      timeCell(expiresAt),
    ];
    return [
      ...onlyIn(before, after).map((grant) => row('REVOKE', grant)),
      ...onlyIn(after, before).map((grant) => row('GRANT', grant)),
    ];
  });
  return owner ? [...rows, ['OWNER', nameCell(owner.name), null, ...on, null]] : rows;
}

export const CSV: Format = {
  extension: 'csv',
  mediaType: 'text/csv',
  tally: (change) => ({ written: rowsOf(change).length, timed: [], other: [] }),
  *print(changes, _heading, isChangeSet) {
    const rows: Cell[][] = [isChangeSet ? CHANGE_COLUMNS : COLUMNS];
    for (const change of changes) {
      for (const row of rowsOf(change)) rows.push(isChangeSet ? row : row.slice(1));
      yield rows.length < ROWS_AT_ONCE ? '' : csvRows(rows.splice(0));
    }
    yield csvRows(rows);
  },
};
