import { hash } from 'node:crypto';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';
import { differenceOf, isStanding, type GrantDifference, type ObjectDifference } from './difference';
import { comment, lines, standingDifferences, sum, timedGrantsIn, type Format } from './format';

/** The argument of `databricks_grant` that names an object of each kind. The provider has none for the others. */
const ARGUMENTS: ReadonlyMap<string, string> = new Map([
  ['METASTORE', 'metastore'],
  ['CATALOG', 'catalog'],
  ['SCHEMA', 'schema'],
  ['TABLE', 'table'],
  ['VIEW', 'table'],
  ['MATERIALIZED VIEW', 'table'],
  ['METRIC VIEW', 'table'],
  ['VOLUME', 'volume'],
  ['FUNCTION', 'function'],
  ['PROCEDURE', 'function'],
  ['MODEL', 'model'],
  ['STORAGE CREDENTIAL', 'storage_credential'],
  ['SERVICE CREDENTIAL', 'credential'],
  ['EXTERNAL LOCATION', 'external_location'],
  ['CONNECTION', 'foreign_connection'],
  ['SHARE', 'share'],
  ['RECIPIENT', 'recipient'],
]);

const METASTORE_SOURCE = 'data "databricks_current_metastore" "grantline" {}';
const METASTORE_ID = 'data.databricks_current_metastore.grantline.id';

/** `${` and `%{` would start a template. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(/[$%](?=\{)/g, '$&$&');
}

/** The same in every export, so that a later one replaces an earlier. The hash parts names that the rest would confuse. */
function resourceName({ kind, name }: ObjectRef, grantee: string): string {
  const identity = [ARGUMENTS.get(kind), name, grantee];
  const readable = identity
    .join('_')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .slice(0, 100)
    .replace(/_$/, '');
  return `${readable}_${hash('sha256', identity.join('\n')).slice(0, 12)}`;
}

function resource(object: ObjectRef, { grantee, privileges }: GrantDifference): string[] {
  const argument = ARGUMENTS.get(object.kind) as string;
  const width = Math.max(argument.length, 'privileges'.length);
  const field = (name: string, value: string): string => `  ${name.padEnd(width)} = ${value}`;
  return [
    '',
    `resource "databricks_grant" "${resourceName(object, grantee)}" {`,
    field(argument, object.kind === 'METASTORE' ? METASTORE_ID : quoted(object.name)),
    field('principal', quoted(grantee)),
    field('privileges', `[${privileges.map((privilege) => quoted(privilege.replaceAll(' ', '_'))).join(', ')}]`),
    '}',
  ];
}

/** Why no resource can stand for it. One with a name that is cut or altered could give access to the wrong object. */
function obstacleTo(object: ObjectRef, { grantee, privileges }: GrantDifference): string | undefined {
  if (!ARGUMENTS.has(object.kind)) return 'databricks_grant cannot name this kind of object';
  if (/[#?]/.test(object.name)) return "the provider cuts an object's name at a # or a question mark";
  if ([object.name, grantee].some((name) => name !== name.normalize()))
    return 'Terraform would respell an accent in a name';
  if (privileges.length > 0) return undefined;
  return `no privilege remains, so delete the resource ${resourceName(object, grantee)}`;
}

function sortOut({ object, grants, owner }: ObjectDifference): { resources: GrantDifference[]; other: string[] } {
  const resources: GrantDifference[] = [];
  const other = owner ? [`Left out: ${owner.name} as the owner of ${inWords(object)}, since that is not a grant.`] : [];
  for (const each of grants) {
    const { grantee, grant, revoke } = each;
    const steps = [
      ...(revoke.length > 0 ? [`revoking ${listInWords(revoke)}`] : []),
      ...(grant.length > 0 ? [`granting ${listInWords(grant)}`] : []),
    ];
    if (steps.length === 0) continue;
    const obstacle = obstacleTo(object, each);
    if (obstacle) other.push(`Left out: ${steps.join(' and ')} on ${inWords(object)} for ${grantee}: ${obstacle}.`);
    else resources.push(each);
  }
  return { resources, other };
}

export const TERRAFORM: Format = {
  extension: 'tf',
  mediaType: 'text/plain',
  advice:
    "Each resource replaces a principal's privileges on an object, so applying it revokes any that it does not list.",
  tally(change) {
    const difference = differenceOf(change, isStanding);
    const { resources, other } = sortOut(difference);
    return { written: sum(resources, ({ privileges }) => privileges.length), timed: timedGrantsIn(difference), other };
  },
  *print(changes, heading) {
    yield lines(heading.map((line) => comment('#', line)));
    for (const difference of standingDifferences(changes)) {
      const { object } = difference;
      const { resources, other } = sortOut(difference);
      const leftOut = [...timedGrantsIn(difference), ...other].map((each) => comment('#', each));
      yield lines(leftOut.length > 0 ? ['', ...leftOut] : []);
      if (object.kind === 'METASTORE' && resources.length > 0) yield lines(['', METASTORE_SOURCE]);
      for (const each of resources) yield lines(resource(object, each));
    }
  },
};
