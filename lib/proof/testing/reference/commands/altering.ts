/** Changes to an object that stays. */
import type { CommandOf } from '@/lib/commands/schema';
import type { GovernedTag, Securable } from '@/lib/evaluator/facts';
import { identities, owns } from '../holding';
import { manages } from '../managing';
import { actingOn, readingPrivilege } from '../table';
import { bindingsAllowChange } from '../workspaces';
import { fullName, isLinked, kindsNamedBy, namespaceOf, objectById, objectNamed } from '../world';
import { creatingPrivilege } from './creating';
import { findLostSources, reachesItself, setSources, usableSources } from './sources';
import { isValidName, type Ref, type Trial } from './trial';

function findAndUse(trial: Trial, privilege: string, ref: Ref): Securable {
  const object = trial.find(ref);
  trial.permit(trial.can(privilege, object));
  return object;
}

function permitTagging(trial: Trial, ref: Ref): void {
  const object = trial.find(ref);
  const applies = actingOn(trial.world, object).includes('APPLY TAG');
  trial.permit(applies ? trial.can('APPLY TAG', object) : manages(trial, object));
  trial.require(applies, 'NOT_APPLICABLE');
}

export function rename(trial: Trial, command: CommandOf<'rename'>): void {
  const object = trial.find(command.object);
  trial.permit(trial.mayAlter(object));
  const parent = objectById(trial.world, object.parentId) ?? trial.halt('INVALID');
  if (['SCHEMA', 'SHARE', 'RECIPIENT', 'PROVIDER'].includes(object.kind)) {
    trial.permit(trial.can(creatingPrivilege(object.kind), parent));
  }
  const to = command.to.toLowerCase();
  const prefix = `${fullName(trial.world, parent)}.`;
  const name = to.startsWith(prefix) ? to.slice(prefix.length) : to;
  const clashes = (other: Securable): boolean =>
    other !== object &&
    other.parentId === parent.id &&
    other.name === name &&
    namespaceOf(object.kind).includes(other.kind);
  trial.require(!trial.world.securable.some(clashes), 'ALREADY_EXISTS');
  trial.require(isValidName(name), 'INVALID');
  trial.edit('securable', object.id, { name });
  findLostSources(trial);
}

export function redefine(trial: Trial, command: CommandOf<'redefine'>): void {
  const view = trial.find(command.object);
  trial.permit(owns(trial, view) && trial.mayAlter(view));
  trial.require(view.kind.endsWith('VIEW'), 'NOT_APPLICABLE');
  setSources(trial, view, usableSources(trial, command.sources));
  trial.edit('securable', view.id, { sourcesUnknown: false });
  trial.require(!reachesItself(trial.after, view), 'INVALID');
}

export function comment(trial: Trial, command: CommandOf<'comment'>): void {
  const object = trial.find(command.object);
  const editing = { TABLE: 'MODIFY', 'CLEAN ROOM': 'MODIFY CLEAN ROOM' }[object.kind];
  trial.permit(
    bindingsAllowChange(trial, object) && (manages(trial, object) || (editing && trial.can(editing, object))),
  );
}

function governing(trial: Trial, key: string): GovernedTag | undefined {
  const tag = trial.world.governedTag.find((row) => row.key === key);
  const assigns = (id: number): boolean => isLinked(trial.world, 'ASSIGN', id, tag!.id);
  trial.permit(!tag || trial.principal.accountAdmin || identities(trial).some(assigns));
  return tag;
}

export function setTags(trial: Trial, command: CommandOf<'setTags'>): void {
  permitTagging(trial, command.object);
  for (const { key, value } of command.tags) {
    const tag = governing(trial, key);
    const allowed: string[] = tag ? JSON.parse(tag.allowedValues) : [value];
    trial.require(allowed.length > 0 ? allowed.includes(value) : value === '', 'INVALID');
  }
}

export function unsetTags(trial: Trial, command: CommandOf<'unsetTags'>): void {
  permitTagging(trial, command.object);
  for (const key of command.keys) governing(trial, key);
}

export function addVersion(trial: Trial, command: CommandOf<'addVersion'>): void {
  findAndUse(trial, 'CREATE MODEL VERSION', command.object);
}

export function setAsset(trial: Trial, command: CommandOf<'setAsset'>): void {
  const { world } = trial;
  const holder = trial.find(command.object);
  const isCleanRoom = holder.kind === 'CLEAN ROOM';
  const mayEdit = isCleanRoom
    ? trial.can('MODIFY CLEAN ROOM', holder)
    : (command.present ? owns : manages)(trial, holder);
  const named = objectNamed(world, kindsNamedBy(command.asset.kind), command.asset.name);
  const removable = !command.present && mayEdit && named && isLinked(world, 'ASSET', holder.id, named.id);
  const asset = removable ? named : trial.find(command.asset);
  const reading = readingPrivilege(asset);
  trial.permit(mayEdit && (isCleanRoom || !command.present || !reading || trial.can(reading, asset)));
  trial.require(reading && (isCleanRoom || holder.kind === 'SHARE'), 'NOT_APPLICABLE');
  trial.setLink('ASSET', holder.id, asset.id, command.present);
}

export function setNotebook(trial: Trial, command: CommandOf<'setNotebook'>): void {
  findAndUse(trial, 'MODIFY CLEAN ROOM', command.object);
}

export function setLineage(trial: Trial, command: CommandOf<'setLineage'>): void {
  const metadata = findAndUse(trial, 'MODIFY', command.object);
  const other = trial.find(command.other);
  const reading =
    other.kind === 'SHARE'
      ? undefined
      : actingOn(trial.world, other).find(
          (privilege) =>
            ['SELECT', 'READ VOLUME', 'EXECUTE'].includes(privilege) ||
            (privilege === 'READ FILES' && other.kind === 'EXTERNAL LOCATION'),
        );
  if (command.present && reading) trial.permit(trial.can(reading, other));
  trial.require(metadata.kind === 'EXTERNAL METADATA' && (reading || other.kind === metadata.kind), 'NOT_APPLICABLE');
  trial.require(other !== metadata, 'INVALID');
  trial.setLink(command.direction, metadata.id, other.id, command.present);
}

export function setAllowlistEntry(trial: Trial): void {
  trial.permit(trial.can('MANAGE ALLOWLIST'));
}
