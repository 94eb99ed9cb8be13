import type { ObjectRef } from '@/lib/evaluator/names';
import { isPlainWords, printKind, printPrivileges, printQuoted } from '@/lib/sql/print-names';
import type { GrantDifference, ObjectDifference } from './difference';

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
  if (object.kind !== 'METASTORE') return [`ALTER ${securable(object)} OWNER TO ${printQuoted([owner.name])};`];
  return [
    `-- Databricks has no SQL for this: in the account console, make ${inComment(owner.name)} the metastore admin.`,
  ];
}

/** Users' text, on one line and with nothing that Databricks would fill in. */
export function inComment(text: string): string {
  return JSON.stringify(text).replaceAll('${', '$\\u007b');
}

/** The statements for one object, with its owner last. */
export function objectSql(difference: SqlDifference): string[] {
  const { object, grants } = difference;
  const losesManage = ({ revoke }: SqlDifference['grants'][number]): number => Number(revoke.includes('MANAGE'));
  const ordered = grants.toSorted((a, b) => losesManage(a) - losesManage(b));
  return [...ordered.flatMap((each) => changeOfGrants(object, each)), ...transfer(difference)];
}

/** Whether running it could cost someone a right that they need for what is in the object. */
export function takesAway({ grants, owner }: SqlDifference): boolean {
  return owner !== null || grants.some(({ revoke }) => revoke.length > 0);
}

/** Databricks SQL, a statement a line, for differences that come containers first. What takes away goes last, inside out. */
export function databricksSql(differences: readonly SqlDifference[]): string {
  const ordered = [...differences.filter((each) => !takesAway(each)), ...differences.filter(takesAway).reverse()];
  return ordered.flatMap(objectSql).join('\n');
}
