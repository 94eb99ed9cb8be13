import { fail } from './errors';
import { METASTORE_ID, type Principal, type Securable, type Workspace } from './facts';
import { kindsNamedBy, rulesOf } from './kinds';
import type { State } from './state/state';

/** How users name an object: `kind` as in SQL, `name` full, dotted and unquoted (empty for the metastore). */
export interface ObjectRef {
  kind: string;
  name: string;
}

export const MAX_NAME_LENGTH = 255;

/** A securable's or workspace's own name, as it is stored. */
export function validName(name: string): string {
  const stored = name.toLowerCase();
  const length = [...stored].length;
  if (length === 0 || length > MAX_NAME_LENGTH) {
    fail('INVALID', `A name has 1 to ${MAX_NAME_LENGTH} characters, and this one has ${length}.`);
  }
  if (/[. /\p{Cc}]/u.test(stored)) {
    fail('INVALID', `The name '${name}' holds a period, space, slash or control character.`);
  }
  return stored;
}

/** The catalog and schema above an object, as far as it has them, and then the object. Empty for the metastore. */
export function levelsOf(state: State, object: Securable): Securable[] {
  if (object.parentId === METASTORE_ID) return [object];
  if (object.id === METASTORE_ID) return [];
  const parent = state.securable(object.parentId);
  return parent.parentId === METASTORE_ID ? [parent, object] : [state.securable(parent.parentId), parent, object];
}

export function fullName(state: State, object: Securable): string {
  return levelsOf(state, object)
    .map((level) => level.name)
    .join('.');
}

export function refOf(state: State, object: Securable): ObjectRef {
  return { kind: object.kind, name: fullName(state, object) };
}

/** For a sentence: "table shop.sales.orders", "the metastore". */
export function inWords({ kind, name }: ObjectRef): string {
  return kind === 'METASTORE' ? 'the metastore' : `${kind.toLowerCase()} ${name}`;
}

export function quoteName(part: string): string {
  return /^[a-z_][a-z0-9_]*$/i.test(part) ? part : `\`${part.replaceAll('`', '``')}\``;
}

/** For a statement: "TABLE shop.sales.`raw-orders`". SQL has no word of its own for a metric view. */
export function inSql({ kind, name }: ObjectRef): string {
  if (kind === 'METASTORE') return kind;
  return `${kind === 'METRIC VIEW' ? 'VIEW' : kind} ${name.split('.').map(quoteName).join('.')}`;
}

/** What has this full name in a namespace, whoever asks. */
export function occupant(state: State, namespace: string, name: string): Securable | undefined {
  // Stored names are in lower case, and so are most that are asked for.
  return occupantAsSpelled(state, namespace, name) ?? occupantAsSpelled(state, namespace, name.toLowerCase());
}

function occupantAsSpelled(state: State, namespace: string, name: string): Securable | undefined {
  let containerId = METASTORE_ID;
  for (let start = 0; ;) {
    const siblings = state.children.get(containerId);
    const end = name.indexOf('.', start);
    if (end < 0) return siblings?.named(namespace, name, start);
    const container = siblings?.named(start === 0 ? 'CATALOG' : 'SCHEMA', name, start, end);
    if (!container) return undefined;
    containerId = container.id;
    start = end + 1;
  }
}

/** Finds an object whoever asks. On behalf of a caller use `Viewer.find`. */
export function lookUp(state: State, { kind, name }: ObjectRef): Securable | undefined {
  if (kind === 'METASTORE') return state.securables.get(METASTORE_ID);
  const kinds = kindsNamedBy(kind);
  const found = occupant(state, rulesOf(kinds[0] as string).namespace, name);
  return found && kinds.includes(found.kind) ? found : undefined;
}

/** Users and service principals are matched without case, groups with it. */
export function lookUpPrincipal(state: State, name: string): Principal | undefined {
  return state.principalCache.found?.get(name) ?? findPrincipal(state, name);
}

function findPrincipal(state: State, name: string): Principal | undefined {
  const namesakes = state.principalsNamed.view(name.toLowerCase());
  const found = namesakes.find((principal) => principal.kind !== 'GROUP' || principal.name === name);
  if (found?.name === name) (state.principalCache.found ??= new Map()).set(found.name, found);
  return found;
}

export function requirePrincipal(state: State, name: string): Principal {
  const found = lookUpPrincipal(state, name);
  if (found) return found;
  const [otherCase] = state.principalsNamed.at(name.toLowerCase());
  const hint = otherCase ? ` Group names keep their case: did you mean '${otherCase.name}'?` : '';
  return fail('PRINCIPAL_NOT_FOUND', `No user, service principal or group is named '${name}'.${hint}`);
}

export function lookUpWorkspace(state: State, name: string): Workspace | undefined {
  return state.workspaces.values().find((workspace) => workspace.name === name.toLowerCase());
}

export function requireWorkspace(state: State, name: string): Workspace {
  return lookUpWorkspace(state, name) ?? fail('NOT_FOUND', `There is no workspace '${name}'.`);
}

/** A principal's name, or a recipient's. */
export function granteeName(state: State, granteeId: number): string {
  return (state.principals.get(granteeId) ?? state.securable(granteeId)).name;
}
