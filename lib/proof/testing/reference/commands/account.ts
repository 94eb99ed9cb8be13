/** Principals, workspaces and governed tags. */
import type { CommandOf } from '@/lib/commands/schema';
import type { GovernedTag, Principal } from '@/lib/evaluator/facts';

import { isMetastoreAdmin } from '../managing';
import { actingOn } from '../table';
import { EVERYONE, metastore, objectNamed, principalNamed } from '../world';
import { isValidName, type Trial } from './trial';

const isReserved = (name: string): boolean => /^_workspace_(admins|users)_/.test(name);
const isBuiltIn = ({ name, workspaceId }: Principal): boolean => name === EVERYONE || workspaceId !== null;

function addPrincipal(trial: Trial, kind: Principal['kind'], name: string, workspaceId: number | null): Principal {
  return trial.add('principal', {
    kind,
    name,
    workspaceId,
    active: true,
    accountAdmin: false,
    membersUnknown: false,
    localOnly: false,
  });
}

function findAsAdmin(trial: Trial, name: string, kind?: string): Principal {
  trial.permit(trial.principal.accountAdmin);
  const principal = trial.findPrincipal(name);
  return !kind || principal.kind === kind ? principal : trial.halt('PRINCIPAL_NOT_FOUND');
}

function requireAnAdminLeft(trial: Trial): void {
  trial.require(
    trial.after.principal.some(({ active, accountAdmin }) => active && accountAdmin),
    'INVALID',
  );
}

export function createPrincipal(trial: Trial, { kind, name, ifNotExists }: CommandOf<'createPrincipal'>): void {
  trial.permit(trial.principal.accountAdmin);
  const stored = kind === 'USER' ? name.toLowerCase() : name;
  const existing = principalNamed(trial.world, stored);
  if (existing?.kind === kind && ifNotExists) return;
  trial.require(!existing, 'ALREADY_EXISTS');
  trial.require(!isReserved(stored) && (kind !== 'USER' || name.includes('@')), 'INVALID');
  addPrincipal(trial, kind, stored, null);
}

export function dropPrincipal(trial: Trial, { kind, name, ifExists }: CommandOf<'dropPrincipal'>): void {
  trial.permit(trial.principal.accountAdmin);
  if (ifExists && principalNamed(trial.world, name)?.kind !== kind) return;
  const principal = findAsAdmin(trial, name, kind);
  const { id } = principal;
  trial.require(!trial.world.securable.some(({ ownerId }) => ownerId === id), 'IN_USE');
  trial.require(!isBuiltIn(principal), 'INVALID');
  trial.remove('principal', (row) => row.id === id);
  trial.remove('grant', ({ granteeId }) => granteeId === id);
  trial.remove('membership', ({ groupId, memberId }) => groupId === id || memberId === id);
  trial.remove('link', ({ fromId }) => fromId === id);
  requireAnAdminLeft(trial);
}

export function renameGroup(trial: Trial, { name, to }: CommandOf<'renameGroup'>): void {
  const group = findAsAdmin(trial, name, 'GROUP');
  trial.require((principalNamed(trial.world, to) ?? group) === group, 'ALREADY_EXISTS');
  trial.require(!isBuiltIn(group) && !isReserved(to), 'INVALID');
  trial.edit('principal', group.id, { name: to });
}

export function setMember(trial: Trial, command: CommandOf<'setMember'>): void {
  const group = findAsAdmin(trial, command.group, 'GROUP');
  const member = findAsAdmin(trial, command.member, command.memberKind);
  trial.require(group.name !== EVERYONE, 'INVALID');
  trial.remove('membership', ({ groupId, memberId }) => groupId === group.id && memberId === member.id);
  if (!command.present) {
    const isStanding = group.name.replace('_users_', '_admins_') === member.name && member !== group;
    return trial.require(!isStanding, 'INVALID');
  }
  const above = new Set([group.id]);
  for (const id of above) for (const row of trial.world.membership) if (row.memberId === id) above.add(row.groupId);
  trial.require(!above.has(member.id), 'INVALID');
  trial.add('membership', { groupId: group.id, memberId: member.id });
}

export function setRole(trial: Trial, command: CommandOf<'setActive' | 'setAccountAdmin'>): void {
  const principal = findAsAdmin(trial, command.name);
  trial.require(principal.kind !== 'GROUP', 'PRINCIPAL_NOT_FOUND');
  const fields = command.type === 'setActive' ? { active: command.active } : { accountAdmin: command.accountAdmin };
  trial.edit('principal', principal.id, fields);
  requireAnAdminLeft(trial);
}

export function createWorkspace(trial: Trial, { name, withCatalog, ifNotExists }: CommandOf<'createWorkspace'>): void {
  const { world } = trial;
  trial.permit(trial.principal.accountAdmin || isMetastoreAdmin(trial));
  const taken = world.workspace.some((workspace) => workspace.name === name);
  if (taken && ifNotExists) return;
  trial.require(!taken && !(withCatalog && objectNamed(world, ['CATALOG'], name)), 'ALREADY_EXISTS');
  trial.require(isValidName(name), 'INVALID');
  const workspaceId = trial.add('workspace', { name }).id;
  const admins = addPrincipal(trial, 'GROUP', `_workspace_admins_${name}`, workspaceId);
  const users = addPrincipal(trial, 'GROUP', `_workspace_users_${name}`, workspaceId);
  trial.add('membership', { groupId: users.id, memberId: admins.id });
  if (!withCatalog) return;

  const root = metastore(world);
  const ownerId = admins.id;
  const catalog = trial.addObject({
    kind: 'CATALOG',
    subtype: 'STANDARD',
    name,
    parentId: root.id,
    ownerId,
    isolated: true,
  });
  const schema = trial.addObject({ kind: 'SCHEMA', name: 'default', parentId: catalog.id, ownerId });
  trial.add('binding', { securableId: catalog.id, workspaceId, readOnly: false });
  for (const privilege of actingOn(world, root)) {
    if (privilege.startsWith('CREATE ') && privilege !== 'CREATE EXTERNAL METADATA')
      trial.addGrant(root, privilege, admins.id);
  }
  trial.addGrant(catalog, 'USE CATALOG', users.id);
  trial.addGrant(schema, 'USE SCHEMA', users.id);
  for (const kind of ['TABLE', 'VOLUME', 'MODEL', 'FUNCTION', 'MATERIALIZED VIEW']) {
    trial.addGrant(schema, `CREATE ${kind}`, users.id);
  }
}

export function createGovernedTag(trial: Trial, { key, values, ifNotExists }: CommandOf<'createGovernedTag'>): void {
  trial.permit(trial.principal.accountAdmin);
  const taken = trial.world.governedTag.some((tag) => tag.key === key);
  trial.require(!taken || ifNotExists, 'ALREADY_EXISTS');
  if (!taken) trial.add('governedTag', { key, allowedValues: JSON.stringify(values) });
}

function findTagAsAdmin(trial: Trial, key: string): GovernedTag {
  trial.permit(trial.principal.accountAdmin);
  return trial.world.governedTag.find((tag) => tag.key === key) ?? trial.halt('NOT_FOUND');
}

export function dropGovernedTag(trial: Trial, { key }: CommandOf<'dropGovernedTag'>): void {
  const tag = findTagAsAdmin(trial, key);
  trial.remove('governedTag', ({ id }) => id === tag.id);
  trial.remove('link', ({ toId }) => toId === tag.id);
}

export function setTagAssigner(trial: Trial, { key, principal, present }: CommandOf<'setTagAssigner'>): void {
  const tag = findTagAsAdmin(trial, key);
  trial.setLink('ASSIGN', trial.findPrincipal(principal).id, tag.id, present);
}
