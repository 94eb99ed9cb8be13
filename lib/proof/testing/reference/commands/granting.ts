/** Grants, owners and bindings. */
import type { CommandOf } from '@/lib/commands/schema';
import type { Securable } from '@/lib/evaluator/facts';
import { identities, owns } from '../holding';
import { hasManagerRights, isMetastoreAdmin, manages } from '../managing';
import { visibleGrants } from '../seeing';
import { FOUR_EXCEPTIONS, grantableOn, PRIVILEGES } from '../table';
import { BINDABLE } from '../workspaces';
import { catalogOf, principalNamed } from '../world';
import type { Trial } from './trial';

const RUN_AS_OWNER = ['VIEW', 'MATERIALIZED VIEW', 'METRIC VIEW', 'FUNCTION', 'PROCEDURE', 'MODEL', 'SHARE'];

function mayRevokeOrTransfer(trial: Trial, object: Securable): boolean {
  if (manages(trial, object)) return true;
  if (object.kind === 'METASTORE') return trial.principal.accountAdmin;
  return object.kind === 'SHARE' && trial.can('USE SHARE') && trial.can('SET SHARE PERMISSION');
}

function recipientOf(trial: Trial, command: CommandOf<'grant' | 'revoke'>): Securable | undefined {
  return command.recipient ? trial.find({ kind: 'RECIPIENT', name: command.grantee }) : undefined;
}

const applies = (trial: Trial, privilege: string, object: Securable, recipient: Securable | undefined): boolean =>
  grantableOn(trial.world, object).includes(privilege) && (object.kind === 'SHARE') === (recipient !== undefined);

export function grant(trial: Trial, command: CommandOf<'grant'>): void {
  const object = trial.find(command.object);
  const recipient = recipientOf(trial, command);
  const catalog = catalogOf(trial.world, object);
  trial.permit(mayRevokeOrTransfer(trial, object));
  if (object.kind === 'SHARE' && recipient) {
    trial.permit(isMetastoreAdmin(trial) || owns(trial, recipient) || trial.can('USE RECIPIENT'));
  }
  if (
    command.privileges.includes('EXTERNAL USE SCHEMA') &&
    catalog &&
    applies(trial, 'EXTERNAL USE SCHEMA', object, undefined)
  )
    trial.permit(owns(trial, catalog));
  const grantee = recipient ?? trial.findPrincipal(command.grantee);
  for (const privilege of command.privileges) {
    trial.require(applies(trial, privilege, object, recipient), 'NOT_APPLICABLE');
    trial.require(
      command.until === undefined || (command.until > trial.world.now && privilege !== 'MANAGE'),
      'INVALID',
    );
    trial.addGrant(object, privilege, grantee.id, command.until);
  }
}

export function revoke(trial: Trial, command: CommandOf<'revoke'>): void {
  const object = trial.find(command.object);
  const isListed = (other: Securable): boolean =>
    other.name === command.grantee && visibleGrants(trial, object).some(({ granteeId }) => granteeId === other.id);
  const recipient = (command.recipient && trial.world.securable.find(isListed)) || recipientOf(trial, command);
  trial.permit(mayRevokeOrTransfer(trial, object));
  const grantee = recipient ?? trial.findPrincipal(command.grantee);
  const theirs = trial.world.grant.filter((row) => row.securableId === object.id && row.granteeId === grantee.id);
  for (const named of command.privileges) {
    const imported = theirs.some(({ privilege }) => privilege === named);
    trial.require(imported || applies(trial, named, object, recipient), 'NOT_APPLICABLE');
    const goes = (privilege: string): boolean =>
      privilege === named ||
      (named === 'ALL PRIVILEGES' && PRIVILEGES.includes(privilege) && !FOUR_EXCEPTIONS.includes(privilege));
    trial.remove('grant', (row) => theirs.includes(row) && goes(row.privilege));
  }
}

export function removeGrant(trial: Trial, command: CommandOf<'removeGrant'>): void {
  const object = trial.find(command.object);
  trial.permit(mayRevokeOrTransfer(trial, object));
  trial.remove('grant', ({ id, securableId }) => id === command.grantId && securableId === object.id);
}

export function setOwner(trial: Trial, command: CommandOf<'setOwner'>): void {
  const object = trial.find(command.object);
  trial.permit(mayRevokeOrTransfer(trial, object));
  if ((RUN_AS_OWNER.includes(object.kind) || object.subtype === 'STREAMING') && !isMetastoreAdmin(trial)) {
    trial.permit(identities(trial).some((id) => id === principalNamed(trial.world, command.owner)?.id));
  }
  trial.edit('securable', object.id, { ownerId: trial.findPrincipal(command.owner).id });
}

function findBindable(trial: Trial, command: CommandOf<'setIsolation' | 'bind' | 'unbind'>): Securable {
  const object = trial.find(command.object);
  trial.permit(hasManagerRights(trial, object));
  trial.require(BINDABLE.includes(object.kind), 'NOT_APPLICABLE');
  return object;
}

export function setIsolation(trial: Trial, command: CommandOf<'setIsolation'>): void {
  trial.edit('securable', findBindable(trial, command).id, { isolated: command.isolated });
}

export function bindOrUnbind(trial: Trial, command: CommandOf<'bind' | 'unbind'>): void {
  const object = findBindable(trial, command);
  const workspace = trial.world.workspace.find(({ name }) => name === command.workspace) ?? trial.halt('NOT_FOUND');
  trial.remove('binding', (row) => row.securableId === object.id && row.workspaceId === workspace.id);
  if (command.type === 'unbind') return;
  trial.require(!command.readOnly || object.kind === 'CATALOG', 'INVALID');
  trial.add('binding', { securableId: object.id, workspaceId: workspace.id, readOnly: command.readOnly ?? false });
}
