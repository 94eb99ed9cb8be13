import type { ObjectRef } from '@/lib/evaluator/names';
import { isPlainWords, printKind, printPrivileges, printQuoted } from '@/lib/sql/print-names';
import { differenceOf, isStanding, type GrantDifference, type ObjectDifference } from './difference';
import { comment, lines, standingDifferences, sum, timedGrantsIn, type Format } from './format';

/** What the statements need of a difference, so that one may be put together from other records. */
export interface SqlDifference {
  object: ObjectRef;
  grants: readonly Pick<GrantDifference, 'grantee' | 'revoke' | 'grant'>[];
  owner: Pick<NonNullable<ObjectDifference['owner']>, 'name'> | null;
}

/** Databricks grants on a model as on a function. */
function securable({ kind, name }: ObjectRef): string {
  if (kind === 'METASTORE') return kind;
  const word = kind === 'MODEL' ? 'FUNCTION' : printKind(kind);
  return `${isPlainWords(word) ? word : printQuoted([word])} ${printQuoted(name.split('.'))}`;
}

function statements(verb: 'GRANT' | 'REVOKE', object: ObjectRef, grantee: string, privileges: string[]): string[] {
  if (privileges.length === 0) return [];
  const whom = `${verb === 'GRANT' ? 'TO' : 'FROM'} ${object.kind === 'SHARE' ? 'RECIPIENT ' : ''}${printQuoted([grantee])}`;
  // The grammar takes ALL PRIVILEGES or a list, and never one in the other.
  return [
    privileges.filter((each) => each === 'ALL PRIVILEGES'),
    privileges.filter((each) => each !== 'ALL PRIVILEGES'),
  ]
    .filter((list) => list.length > 0)
    .map((list) => `${verb} ${printPrivileges(list)} ON ${securable(object)} ${whom};`);
}

function changeOfGrants(object: ObjectRef, { grantee, revoke, grant }: SqlDifference['grants'][number]): string[] {
  // Whoever runs this may be giving up MANAGE, which the other statements need.
  const [last, first] = [revoke.filter((each) => each === 'MANAGE'), revoke.filter((each) => each !== 'MANAGE')];
  return [
    ...statements('REVOKE', object, grantee, first),
    ...statements('GRANT', object, grantee, grant),
    ...statements('REVOKE', object, grantee, last),
  ];
}

function transfer({ object, owner }: SqlDifference): string[] {
  if (!owner) return [];
  if (object.kind === 'METASTORE') return [comment('--', metastoreAdminByHand(owner.name))];
  return [`ALTER ${securable(object)} OWNER TO ${printQuoted([owner.name])};`];
}

function metastoreAdminByHand(name: string): string {
  return `Left out: SQL cannot make ${name} the metastore admin. Do that in the account console.`;
}

/** The statements for one object, with its owner last. */
function objectSql(difference: SqlDifference): string[] {
  const { object, grants } = difference;
  const losesManage = ({ revoke }: SqlDifference['grants'][number]): number => Number(revoke.includes('MANAGE'));
  const ordered = grants.toSorted((a, b) => losesManage(a) - losesManage(b));
  return [...ordered.flatMap((each) => changeOfGrants(object, each)), ...transfer(difference)];
}

/** What takes away goes last and inside out, since it could cost a right that is needed for what an object holds. */
function* inRunningOrder<Difference extends SqlDifference>(
  differences: Iterable<Difference>,
): Generator<Difference | undefined> {
  const last: Difference[] = [];
  for (const difference of differences) {
    const takesAway = difference.owner !== null || difference.grants.some(({ revoke }) => revoke.length > 0);
    if (takesAway) last.push(difference);
    yield takesAway ? undefined : difference;
  }
  yield* last.reverse();
}

/** Databricks SQL, a statement a line, for differences that come containers first. */
export function databricksSql(differences: readonly SqlDifference[]): string {
  return [...inRunningOrder(differences)].flatMap((each) => (each ? objectSql(each) : [])).join('\n');
}

export const SQL: Format = {
  extension: 'sql',
  mediaType: 'text/plain',
  tally(change) {
    const difference = differenceOf(change, isStanding);
    const { object, grants, owner } = difference;
    const byHand = owner && object.kind === 'METASTORE' ? [metastoreAdminByHand(owner.name)] : [];
    return {
      written: sum(grants, ({ revoke, grant }) => revoke.length + grant.length) + (owner ? 1 - byHand.length : 0),
      timed: timedGrantsIn(difference),
      other: byHand,
    };
  },
  *print(changes, heading) {
    yield lines([...heading.map((line) => comment('--', line)), '']);
    for (const difference of inRunningOrder(standingDifferences(changes))) {
      yield difference
        ? lines([...timedGrantsIn(difference).map((each) => comment('--', each)), ...objectSql(difference)])
        : '';
    }
  },
};
