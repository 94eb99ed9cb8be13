import { enforce, refusalToBind, refusalToCreateWorkspace } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID, type Binding, type Principal, type Securable, type Workspace } from '@/lib/evaluator/facts';
import { KIND_RULES, KINDS } from '@/lib/evaluator/kinds';
import { lookUpWorkspace, requireWorkspace, validName } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { Draft } from './draft';
import { ensureGrant } from './grants';
import { addMember, addPrincipal, WORKSPACE_ADMINS, WORKSPACE_USERS } from './principals';
import type { CommandOf } from './schema';
import { addDefaultSchema, addSecurable, nameHolder, requireKind } from './securables';

const BINDABLE = KINDS.filter((kind) => KIND_RULES[kind].bindable);
const ADMINS_ON_METASTORE = KIND_RULES.METASTORE.acts.filter(
  (privilege) => privilege.startsWith('CREATE ') && privilege !== 'CREATE EXTERNAL METADATA',
);
const USERS_ON_DEFAULT_SCHEMA: readonly Privilege[] = [
  'USE SCHEMA',
  'CREATE TABLE',
  'CREATE VOLUME',
  'CREATE MODEL',
  'CREATE FUNCTION',
  'CREATE MATERIALIZED VIEW',
];

export function createWorkspace(draft: Draft, { name, withCatalog, ifNotExists }: CommandOf<'createWorkspace'>): void {
  enforce(refusalToCreateWorkspace(draft.viewer()));
  if (lookUpWorkspace(draft.state, name)) {
    if (ifNotExists) return;
    fail('ALREADY_EXISTS', `There is already a workspace '${name}'.`);
  }
  if (withCatalog && nameHolder(draft.state, METASTORE_ID, 'CATALOG', name)) {
    fail('ALREADY_EXISTS', `The name '${name}' is taken by a catalog.`);
  }
  const workspace = draft.add('workspace', { name: validName(name) });
  const admins = addPrincipal(draft, 'GROUP', WORKSPACE_ADMINS + workspace.name, { workspaceId: workspace.id });
  const users = addPrincipal(draft, 'GROUP', WORKSPACE_USERS + workspace.name, { workspaceId: workspace.id });
  addMember(draft, users, admins);
  if (withCatalog) addWorkspaceCatalog(draft, workspace, admins, users);
}

function addWorkspaceCatalog(draft: Draft, { id, name }: Workspace, admins: Principal, users: Principal): void {
  const catalog = addSecurable(draft, {
    kind: 'CATALOG',
    parentId: METASTORE_ID,
    name,
    ownerId: admins.id,
    isolated: true,
  });
  const schema = addDefaultSchema(draft, catalog);
  draft.add('binding', { securableId: catalog.id, workspaceId: id, readOnly: false });
  for (const privilege of ADMINS_ON_METASTORE) ensureGrant(draft, METASTORE_ID, admins.id, privilege);
  ensureGrant(draft, catalog.id, users.id, 'USE CATALOG');
  for (const privilege of USERS_ON_DEFAULT_SCHEMA) ensureGrant(draft, schema.id, users.id, privilege);
}

function enforceBinding(draft: Draft, object: Securable): void {
  enforce(refusalToBind(draft.viewer(), object));
  requireKind(draft.state, object, BINDABLE, 'Binding to workspaces');
}

export function setIsolation(draft: Draft, command: CommandOf<'setIsolation'>): void {
  const object = draft.viewer().find(command.object);
  enforceBinding(draft, object);
  draft.edit('securable', object, { isolated: command.isolated });
}

function openBinding(draft: Draft, command: CommandOf<'bind' | 'unbind'>): [Securable, Workspace, Binding | undefined] {
  const object = draft.viewer().find(command.object);
  const workspace = requireWorkspace(draft.state, command.workspace);
  enforceBinding(draft, object);
  return [
    object,
    workspace,
    draft.state.bindingsOf.at(object.id).find(({ workspaceId }) => workspaceId === workspace.id),
  ];
}

export function bind(draft: Draft, command: CommandOf<'bind'>): void {
  const [object, workspace, binding] = openBinding(draft, command);
  const { readOnly = false } = command;
  if (readOnly && object.kind !== 'CATALOG') fail('INVALID', "Only a catalog's binding can be read-only.");
  if (binding) draft.edit('binding', binding, { readOnly });
  else draft.add('binding', { securableId: object.id, workspaceId: workspace.id, readOnly });
}

export function unbind(draft: Draft, command: CommandOf<'unbind'>): void {
  const [, , binding] = openBinding(draft, command);
  if (binding) draft.remove('binding', [binding]);
}
