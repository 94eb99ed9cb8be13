import { fail } from '@/lib/evaluator/errors';
import { PRINCIPAL_KINDS } from '@/lib/evaluator/facts';
import { kindsNamedBy } from '@/lib/evaluator/kinds';
import { fullName, requirePrincipal, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { Viewer } from '@/lib/evaluator/viewer';
import { containersFor, qualifiedName, type Defaults } from '../defaults';
import type { Table } from '../results';
import { LISTINGS, type StatementOf } from '../statements';
import { ownerName } from './cells';
import { likeMatcher } from './like';

const GRANT_COLUMNS = ['Principal', 'ActionType', 'ObjectType', 'ObjectKey'];

export function showGrants(viewer: Viewer, ref: ObjectRef, principalName?: string): Table {
  const object = viewer.find(ref);
  const principal = principalName === undefined ? undefined : requirePrincipal(viewer.state, principalName);
  return {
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
}

export function showRecipientGrants(viewer: Viewer, name: string): Table {
  const recipient = viewer.find({ kind: 'RECIPIENT', name });
  const shares = viewer.sharesOf(recipient).map((share) => share.name);
  return {
    columns: GRANT_COLUMNS,
    rows: shares.sort(compareText).map((share) => [recipient.name, 'SELECT', 'SHARE', share]),
  };
}

export function showListing(viewer: Viewer, statement: StatementOf<'show'>, defaults: Defaults): Table {
  const matches = likeMatcher(statement.like);
  const { columns, rows } = everyRow(viewer, statement, defaults);
  return { columns, rows: rows.filter(([name]) => matches(name as string)) };
}

function everyRow(viewer: Viewer, { listing, within }: StatementOf<'show'>, defaults: Defaults): Table {
  const { state } = viewer;
  const word = LISTINGS[listing];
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
  return {
    columns: ['name', 'kind', 'owner'],
    rows: objects.map((object) => [object.name, object.kind, ownerName(state, object)]),
  };
}
