/** Creating and replacing. */
import type { CommandOf } from '@/lib/commands/schema';
import type { Securable } from '@/lib/evaluator/facts';
import { owns } from '../holding';
import { isMetastoreAdmin } from '../managing';
import { sees } from '../seeing';

import { metastore, namespaceOf, objectNamed } from '../world';
import { removeObject } from './dropping';
import { isValidPath, locationOver, overlapsAnother } from './paths';
import { findLostSources, reachesItself, setSources, usableSources } from './sources';
import { isValidName, type Trial } from './trial';

type Create = CommandOf<'create'>;

const IN_SCHEMA: Record<string, string> = {
  TABLE: 'CREATE TABLE',
  VIEW: 'CREATE TABLE',
  'METRIC VIEW': 'CREATE TABLE',
  'MATERIALIZED VIEW': 'CREATE MATERIALIZED VIEW',
  VOLUME: 'CREATE VOLUME',
  FUNCTION: 'CREATE FUNCTION',
  PROCEDURE: 'CREATE FUNCTION',
  MODEL: 'CREATE MODEL',
};
const REPLACEABLE = ['TABLE', 'VIEW', 'METRIC VIEW', 'MATERIALIZED VIEW', 'FUNCTION', 'PROCEDURE'];
const ON_LOCATION: Record<string, string> = {
  CATALOG: 'CREATE MANAGED STORAGE',
  SCHEMA: 'CREATE MANAGED STORAGE',
  TABLE: 'CREATE EXTERNAL TABLE',
  VOLUME: 'CREATE EXTERNAL VOLUME',
};

export const creatingPrivilege = (kind: string): string => IN_SCHEMA[kind] ?? `CREATE ${kind}`;

function findParent(trial: Trial, { kind, name }: Create): Securable {
  if (kind !== 'SCHEMA' && !IN_SCHEMA[kind]) return metastore(trial.world);
  return trial.find({ kind: kind === 'SCHEMA' ? 'CATALOG' : 'SCHEMA', name: name.split('.').slice(0, -1).join('.') });
}

function permitInParent(trial: Trial, { kind, share }: Create, parent: Securable): Securable[] {
  const privilege = creatingPrivilege(kind);
  if (!share) {
    trial.permit(trial.can(privilege, parent));
    return [];
  }
  const provider = trial.find({ kind: 'PROVIDER', name: share.provider });
  trial.permit(
    (trial.can(privilege) && (trial.can('USE PROVIDER') || owns(trial, provider))) ||
      (provider.subtype === 'MARKETPLACE' && trial.can('USE MARKETPLACE ASSETS')),
  );
  return [provider];
}

/** Checks the credential, connection and locations that the object needs, and returns those that it is tied to. */
function permitOnFoundations(trial: Trial, command: Create): Securable[] {
  const { kind, path, credential, connection, authorizedPaths = [] } = command;
  const foundations: Securable[] = [];
  const restOn = (privilege: string, object: Securable): void => {
    trial.permit(trial.can(privilege, object));
    foundations.push(object);
  };
  const credentialKind = kind === 'CONNECTION' ? 'SERVICE CREDENTIAL' : 'STORAGE CREDENTIAL';
  const named = credential === undefined ? undefined : trial.find({ kind: credentialKind, name: credential });
  if (named && kind !== 'TABLE') restOn(`CREATE ${kind}`, named);
  if (connection) restOn('CREATE FOREIGN CATALOG', trial.find({ kind: 'CONNECTION', name: connection }));
  for (const authorized of authorizedPaths) {
    const location = isValidPath(authorized) && locationOver(trial.world, authorized);
    if (location && sees(trial, location)) trial.permit(trial.can('CREATE FOREIGN SECURABLE', location));
    else trial.require(false, 'INVALID');
  }
  if (path !== undefined && kind !== 'EXTERNAL LOCATION') {
    const location = isValidPath(path) && locationOver(trial.world, path);
    if (location && (named || sees(trial, location))) trial.permit(trial.can(ON_LOCATION[kind]!, location));
    else if (named) restOn('CREATE EXTERNAL TABLE', named);
    else trial.require(false, 'INVALID');
  }
  return foundations;
}

function subtypeOf({ kind, subtype, path, connection, share }: Create): string | null {
  if (subtype) return subtype;
  if (kind === 'CATALOG') return connection ? 'FOREIGN' : share ? 'SHARED' : 'STANDARD';
  if (kind === 'TABLE' || kind === 'VOLUME') return path ? 'EXTERNAL' : 'MANAGED';
  return { PROCEDURE: 'DEFINER', PROVIDER: 'DIRECT' }[kind as string] ?? null;
}

export function create(trial: Trial, command: Create): void {
  const { kind, path = null } = command;
  const parent = findParent(trial, command);
  const foundations = [...permitInParent(trial, command, parent), ...permitOnFoundations(trial, command)];
  const sources = usableSources(trial, command.sources ?? []);
  const name = (parent.kind === 'METASTORE' ? command.name : command.name.split('.').at(-1)!).toLowerCase();
  trial.require(isValidName(name), 'INVALID');

  const existing = objectNamed(trial.world, namespaceOf(kind), command.name);
  if (existing && command.ifNotExists) return trial.forgive('INVALID');
  if (existing) {
    const replaces = command.orReplace && existing.kind === kind && REPLACEABLE.includes(kind) && sees(trial, existing);
    if (!replaces) trial.halt('ALREADY_EXISTS');
    trial.permit(trial.mayAlter(existing));
    trial.permit(command.subtype !== 'STREAMING' || owns(trial, existing) || isMetastoreAdmin(trial));
  }

  const fields = { kind, name, parentId: parent.id, subtype: subtypeOf(command), path };
  const others = { ...trial.world, securable: trial.world.securable.filter((object) => object !== existing) };
  if (path !== null) trial.require(isValidPath(path) && !overlapsAnother(others, kind, path), 'INVALID');

  const kept = existing?.kind === 'TABLE' ? existing : undefined;
  const created = kept ?? trial.addObject(fields);
  setSources(trial, created, kind !== 'TABLE' || fields.subtype === 'STREAMING' ? sources : []);
  if (kept) {
    trial.edit('securable', kept.id, { ...fields, sourcesUnknown: false });
    trial.remove('link', (link) => link.kind === 'BUILT ON' && link.fromId === kept.id);
  } else if (existing) {
    removeObject(trial, existing);
  }
  for (const foundation of foundations) trial.setLink('BUILT ON', created.id, foundation.id);
  if (fields.subtype === 'STANDARD') trial.addObject({ kind: 'SCHEMA', name: 'default', parentId: created.id });
  findLostSources(trial);
  trial.require(!reachesItself(trial.after, created), 'INVALID');
}
