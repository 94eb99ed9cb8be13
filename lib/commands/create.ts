import { enforce, refusalToMountShare, refusalToReplace, refusalToUse } from '@/lib/evaluator/authority';
import { fail, failAbout } from '@/lib/evaluator/errors';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { KIND_RULES, type Kind } from '@/lib/evaluator/kinds';
import { validName } from '@/lib/evaluator/names';
import { locationOver } from '@/lib/evaluator/paths';
import type { Viewer } from '@/lib/evaluator/viewer';
import { replacedColumns, saveColumns } from './columns';
import { enforceSources, findSources, recordSources, restoreLostSources, type FoundSource } from './definitions';
import type { Draft } from './draft';
import { removeSecurable } from './drop';
import { descriptiveProperties } from './properties';
import type { CommandOf } from './schema';
import { addDefaultSchema, addSecurable, nameHolder, setLink } from './securables';
import { enforcePath, PATH_PRIVILEGES, refuseOverlap, requirePath } from './storage';

type Create = CommandOf<'create'>;

/** The objects that a command names, all seen by its actor. */
interface Named {
  parent: Securable;
  name: string;
  sources: FoundSource[];
  credential?: Securable;
  connection?: Securable;
  provider?: Securable;
}

const NAME_FORMS = {
  METASTORE: 'one part, with no period',
  CATALOG: 'the form catalog.schema',
  SCHEMA: 'the form catalog.schema.name',
};

/** The kinds that each optional field is for. */
const FIELD_KINDS: Partial<Record<keyof Create, readonly Kind[]>> = {
  path: ['CATALOG', 'SCHEMA', 'TABLE', 'VOLUME', 'EXTERNAL LOCATION'],
  credential: ['TABLE', 'EXTERNAL LOCATION', 'CONNECTION'],
  connection: ['CATALOG'],
  authorizedPaths: ['CATALOG'],
  share: ['CATALOG'],
  rowFilter: ['TABLE', 'MATERIALIZED VIEW'],
};

export async function create(draft: Draft, command: Create): Promise<void> {
  const viewer = draft.viewer();
  const { kind } = command;
  const named = findNamed(viewer, command);
  const existing = nameHolder(draft.state, named.parent.id, kind, named.name);
  const isReplaceable = kind === 'TABLE' || KIND_RULES[kind].defined;
  const replaced =
    command.orReplace && isReplaceable && existing?.kind === kind && viewer.sees(existing) ? existing : undefined;

  enforceCreating(viewer, command, named);
  if (replaced) enforce(refusalToReplace(viewer, replaced, command.subtype));
  if (existing && !replaced) {
    if (command.ifNotExists) return;
    failAbout(kind, 'ALREADY_EXISTS', `The name '${command.name.toLowerCase()}' is taken.`);
  }
  if (replaced && kind !== 'TABLE') await removeSecurable(draft, replaced);

  const name = validName(named.name);
  const subtype = subtypeOf(command);
  const path = validPath(draft.viewer(), command, named, replaced);
  const object =
    replaced && kind === 'TABLE'
      ? draft.edit('securable', replaced, { subtype, path, sourcesUnknown: false })
      : addSecurable(draft, { kind, subtype, parentId: named.parent.id, name, ownerId: viewer.principal.id, path });

  if (kind === 'CATALOG' && subtype === 'STANDARD') addDefaultSchema(draft, object);
  linkFoundations(draft, object, named);
  recordSources(draft, object, KIND_RULES[kind].defined || subtype === 'STREAMING' ? named.sources : []);
  restoreLostSources(draft, object);
  await describe(draft, object, command);
}

function findNamed(viewer: Viewer, command: Create): Named {
  const { kind, credential, connection, share } = command;
  const container = KIND_RULES[kind].parent ?? fail('ALREADY_EXISTS', 'An installation holds one metastore.');
  const parts = container === 'METASTORE' ? [command.name] : command.name.split('.');
  const name = parts.pop() as string;
  if (parts.length !== Object.keys(NAME_FORMS).indexOf(container)) {
    fail('INVALID', `The name of a ${kind.toLowerCase()} has ${NAME_FORMS[container]}, unlike '${command.name}'.`);
  }
  const findIfNamed = (ofKind: Kind, other: string | undefined): Securable | undefined =>
    other === undefined ? undefined : viewer.find({ kind: ofKind, name: other });
  return {
    parent: viewer.find({ kind: container, name: parts.join('.') }),
    name,
    sources: findSources(viewer, command.sources ?? []),
    credential: findIfNamed(kind === 'CONNECTION' ? 'SERVICE CREDENTIAL' : 'STORAGE CREDENTIAL', credential),
    connection: findIfNamed('CONNECTION', connection),
    provider: findIfNamed('PROVIDER', share?.provider),
  };
}

function enforceCreating(viewer: Viewer, { kind, path, authorizedPaths = [] }: Create, named: Named): void {
  const { parent, credential, connection, provider } = named;
  const privilege = KIND_RULES[kind].createdWith ?? fail('INVALID', `A ${kind.toLowerCase()} cannot be created.`);
  enforce(
    provider && kind === 'CATALOG' ? refusalToMountShare(viewer, provider) : refusalToUse(viewer, privilege, parent),
  );
  if (credential && parent.id === METASTORE_ID) enforce(refusalToUse(viewer, privilege, credential));
  if (connection) enforce(refusalToUse(viewer, 'CREATE FOREIGN CATALOG', connection));
  const pathPrivilege = PATH_PRIVILEGES[kind];
  if (path !== undefined && pathPrivilege) enforcePath(viewer, path, pathPrivilege, credential);
  for (const url of authorizedPaths) enforcePath(viewer, url, 'CREATE FOREIGN SECURABLE');
  enforceSources(viewer, named.sources);
}

/** Also refuses fields that do not go together. */
function subtypeOf(command: Create): string | null {
  const { kind, path, connection, share, credential } = command;
  const noun = kind.toLowerCase();
  for (const [field, kinds] of Object.entries(FIELD_KINDS)) {
    if (command[field as keyof Create] !== undefined && !kinds.includes(kind))
      fail('INVALID', `A ${noun} takes no ${field}.`);
  }
  if (kind === 'EXTERNAL LOCATION' && (path === undefined || credential === undefined)) {
    fail('INVALID', 'An external location needs a URL and a storage credential.');
  }
  if (kind === 'TABLE' && credential !== undefined && path === undefined)
    fail('INVALID', 'A table with a credential needs a path.');
  if (command.authorizedPaths?.length && !connection) fail('INVALID', 'Only a foreign catalog has authorized paths.');
  if ([path, connection, share].filter((field) => field !== undefined).length > 1) {
    fail('INVALID', 'A catalog has a connection, a share or a managed location, and no two of them.');
  }

  const { subtypes = [] } = KIND_RULES[kind];
  const isExternal = path !== undefined && subtypes.includes('EXTERNAL');
  const implied = connection ? 'FOREIGN' : share ? 'SHARED' : isExternal ? 'EXTERNAL' : undefined;
  const subtype = command.subtype ?? implied ?? subtypes[0] ?? null;
  if (subtype !== null && !subtypes.includes(subtype)) fail('INVALID', `A ${noun} cannot be of the type ${subtype}.`);
  const needed = { EXTERNAL: 'a path', FOREIGN: 'a connection', SHARED: 'a share' }[subtype ?? ''];
  if (needed && subtype !== implied) fail('INVALID', `A ${noun} of the type ${subtype} needs ${needed}.`);
  if (implied && subtype !== implied && subtype !== 'STREAMING')
    fail('INVALID', `This ${noun} is ${implied}, not ${subtype}.`);
  return subtype;
}

function validPath(viewer: Viewer, command: Create, { credential }: Named, replaced?: Securable): string | null {
  for (const url of command.authorizedPaths ?? []) requirePath(viewer, url);
  if (command.path === undefined) return null;
  const path = requirePath(viewer, command.path, credential);
  refuseOverlap(viewer, command.kind, path, replaced);
  return path;
}

function linkFoundations(draft: Draft, object: Securable, { credential, connection, provider }: Named): void {
  draft.remove(
    'link',
    draft.state.linksFrom.at(object.id).filter(({ kind }) => kind === 'BUILT ON'),
  );
  // A table under a location rests on that location, whatever credential it names.
  const restsOnLocation = object.kind === 'TABLE' && object.path !== null && locationOver(draft.state, object.path);
  for (const foundation of [restsOnLocation ? undefined : credential, connection, provider]) {
    if (foundation) setLink(draft, 'BUILT ON', object.id, foundation.id, true);
  }
}

async function describe(draft: Draft, object: Securable, command: Create): Promise<void> {
  const { share, authorizedPaths = [] } = command;
  const before = await draft.details(object.id);
  await draft.setDetail(object.id, 'comment', command.comment);
  await draft.setDetail(
    object.id,
    'definition',
    KIND_RULES[command.kind].defined || object.subtype === 'STREAMING' ? command.definition : null,
  );
  await draft.setDetail(object.id, 'rowFilter', command.rowFilter ?? before.rowFilter);
  await draft.setDetail(object.id, 'properties', [
    ...descriptiveProperties(command.properties ?? []),
    ...(share ? [{ key: 'share', value: validName(share.name) }] : []),
    ...authorizedPaths.map((value) => ({ key: 'authorized path', value })),
  ]);
  await saveColumns(draft, object.id, replacedColumns(draft.viewer(), before.columns ?? [], command.columns ?? []));
}
