import { fail } from '@/lib/evaluator/errors';
import { PRINCIPAL_KINDS } from '@/lib/evaluator/facts';
import { caveatsOfMirror, caveatsOfMirrorAt, caveatsOfMirrorIn } from '@/lib/evaluator/gaps';
import { kindsNamedBy } from '@/lib/evaluator/kinds';
import { fullName, requirePrincipal, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { Viewer } from '@/lib/evaluator/viewer';
import { containersFor, qualifiedName, type Defaults } from '../defaults';
import { withCaveats, type Table } from '../results';
import { LISTINGS, type StatementOf } from '../statements';
import { ownerName } from './cells';
import { likeMatcher } from './like';

const GRANT_COLUMNS = ['Principal', 'ActionType', 'ObjectType', 'ObjectKey'];

export function showGrants(viewer: Viewer, ref: ObjectRef, principalName?: string): Table {
  const object = viewer.find(ref);
  const principal = principalName === undefined ? undefined : requirePrincipal(viewer.state, principalName);
  const table = {
    columns: GRANT_COLUMNS,
    rows: viewer
      .grantsOn(object, principal)
      .map(({ granteeName, privilege, on }) => [
        granteeName,
        privilege,
        on.kind,
        fullName(viewer.state, on) || on.name,
      ]),
  };
  return withCaveats(table, caveatsOfMirrorAt(viewer.state, object));
}

export function showRecipientGrants(viewer: Viewer, name: string): Table {
  const recipient = viewer.find({ kind: 'RECIPIENT', name });
  const shares = viewer.sharesOf(recipient).map((share) => share.name);
  const table = {
    columns: GRANT_COLUMNS,
    rows: shares.sort(compareText).map((share) => [recipient.name, 'SELECT', 'SHARE', share]),
  };
  return withCaveats(table, caveatsOfMirror(viewer.state));
}

export function showListing(viewer: Viewer, statement: StatementOf<'show'>, defaults: Defaults): Table {
  const matches = likeMatcher(statement.like);
  const { rows, ...table } = everyRow(viewer, statement, defaults);
  return { ...table, rows: rows.filter(([name]) => matches(name as string)) };
}

function everyRow(viewer: Viewer, { listing, within }: StatementOf<'show'>, defaults: Defaults): Table {
  const { state } = viewer;
  const word = LISTINGS[listing] as string;
  const containers = containersFor(word, defaults);
  if (containers.length === 0 && within !== undefined) fail('INVALID', `SHOW ${listing} takes no IN.`);
  if (word === 'WORKSPACE') {
    const names = state.workspaces.values().map(({ name }) => name);
    return { columns: ['name'], rows: names.sort(compareText).map((name) => [name]) };
  }
  if (PRINCIPAL_KINDS.some((kind) => kind === word)) {
    const principals = state.sortedPrincipals().filter(({ kind }) => kind === word);
    return { columns: ['name'], rows: principals.map(({ name }) => [name]) };
  }
  const kind = ['METASTORE', 'CATALOG', 'SCHEMA'][containers.length] as string;
  const container = viewer.find({
    kind,
    name: within === undefined ? containers.join('.') : qualifiedName(kind, within, defaults),
  });
  const kinds = word === 'VIEW' ? [...kindsNamedBy(word), 'MATERIALIZED VIEW'] : kindsNamedBy(word);
  const objects = viewer.children(container).filter((child) => kinds.includes(child.kind));
  const table = {
    columns: ['name', 'kind', 'owner'],
    rows: objects.map((object) => [object.name, object.kind, ownerName(state, object)]),
  };
  return withCaveats(table, caveatsOfMirrorIn(state, container));
}
