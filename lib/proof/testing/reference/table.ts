/** Which privilege goes on which securable: the reference's own copy. */
import type { Securable } from '@/lib/evaluator/facts';
import { catalogOf, type World } from './world';

const list = (text: string): string[] => text.split(/,\s+/);

const ACTS_ON: Record<string, string[]> = {
  METASTORE: list(`CREATE CATALOG, CREATE CLEAN ROOM, CREATE CONNECTION, CREATE EXTERNAL LOCATION,
    CREATE EXTERNAL METADATA, CREATE PROVIDER, CREATE RECIPIENT, CREATE SERVICE CREDENTIAL, CREATE SHARE,
    CREATE STORAGE CREDENTIAL, MANAGE ALLOWLIST, SET SHARE PERMISSION, USE MARKETPLACE ASSETS, USE PROVIDER,
    USE RECIPIENT, USE SHARE`),
  CATALOG: list('USE CATALOG, BROWSE, CREATE SCHEMA, APPLY TAG'),
  SCHEMA: list(`USE SCHEMA, CREATE TABLE, CREATE MATERIALIZED VIEW, CREATE VOLUME, CREATE FUNCTION, CREATE MODEL,
    EXTERNAL USE SCHEMA, APPLY TAG`),
  TABLE: list('SELECT, MODIFY, APPLY TAG'),
  VIEW: list('SELECT, APPLY TAG'),
  'METRIC VIEW': list('SELECT, APPLY TAG'),
  'MATERIALIZED VIEW': list('SELECT, REFRESH, APPLY TAG'),
  VOLUME: list('READ VOLUME, WRITE VOLUME, APPLY TAG'),
  FUNCTION: ['EXECUTE'],
  PROCEDURE: ['EXECUTE'],
  MODEL: list('EXECUTE, CREATE MODEL VERSION, APPLY TAG'),
  'STORAGE CREDENTIAL': list('CREATE EXTERNAL LOCATION, CREATE EXTERNAL TABLE, READ FILES, WRITE FILES'),
  'SERVICE CREDENTIAL': list('ACCESS, CREATE CONNECTION'),
  'EXTERNAL LOCATION': list(`BROWSE, READ FILES, WRITE FILES, CREATE EXTERNAL TABLE, CREATE EXTERNAL VOLUME,
    CREATE FOREIGN SECURABLE, CREATE MANAGED STORAGE, EXTERNAL USE LOCATION`),
  'EXTERNAL METADATA': list('BROWSE, MODIFY'),
  CONNECTION: list('USE CONNECTION, CREATE FOREIGN CATALOG'),
  'CLEAN ROOM': list('BROWSE, EXECUTE CLEAN ROOM TASK, MODIFY CLEAN ROOM'),
  SHARE: ['SELECT'],
  RECIPIENT: [],
  PROVIDER: [],
};

const FOR_CONTENTS = list('SELECT, MODIFY, REFRESH, READ VOLUME, WRITE VOLUME, EXECUTE, APPLY TAG');
const PASSES_DOWN: Record<string, string[]> = {
  METASTORE: ['READ METADATA'],
  CATALOG: [...ACTS_ON.SCHEMA!, ...FOR_CONTENTS],
  SCHEMA: FOR_CONTENTS,
};

const GENERAL = list('ALL PRIVILEGES, MANAGE, READ METADATA');
const WITHOUT_GENERAL = list('METASTORE, SHARE, RECIPIENT, PROVIDER');

export const KINDS = Object.keys(ACTS_ON);
export const PRIVILEGES = [...new Set([...Object.values(ACTS_ON).flat(), ...GENERAL])];
export const EXTERNAL_USE = list('EXTERNAL USE SCHEMA, EXTERNAL USE LOCATION');
export const FOUR_EXCEPTIONS = ['MANAGE', 'READ METADATA', ...EXTERNAL_USE];

export const isWriting = (privilege: string): boolean =>
  ['MODIFY', 'WRITE VOLUME', 'REFRESH', 'APPLY TAG'].includes(privilege) || privilege.startsWith('CREATE ');

function withoutWritesIfRemote(world: World, object: Securable, privileges: string[]): string[] {
  const subtype = catalogOf(world, object)?.subtype;
  if (subtype !== 'FOREIGN' && subtype !== 'SHARED') return privileges;
  return privileges.filter((privilege) => !isWriting(privilege) || privilege === 'APPLY TAG');
}

export function actingOn(world: World, object: Securable): string[] {
  const streaming = object.kind === 'TABLE' && object.subtype === 'STREAMING';
  return withoutWritesIfRemote(world, object, [...(ACTS_ON[object.kind] ?? []), ...(streaming ? ['REFRESH'] : [])]);
}

export function grantableOn(world: World, object: Securable): string[] {
  const general = KINDS.includes(object.kind) && !WITHOUT_GENERAL.includes(object.kind) ? GENERAL : [];
  const passed = withoutWritesIfRemote(world, object, PASSES_DOWN[object.kind] ?? []);
  return [...new Set([...actingOn(world, object), ...passed, ...general])];
}

/** What can be asked about a principal. SELECT on a share is for recipients alone. */
export const askableOn = (world: World, object: Securable): string[] =>
  object.kind === 'SHARE' ? [] : grantableOn(world, object).filter((privilege) => privilege !== 'ALL PRIVILEGES');

/** What a principal can do to the object itself. */
export const actionsOn = (world: World, object: Securable): string[] =>
  askableOn(world, object).filter(
    (privilege) => GENERAL.includes(privilege) || actingOn(world, object).includes(privilege),
  );

/** For the kinds that a share can hold. */
export function readingPrivilege({ kind }: Securable): string | undefined {
  if (kind === 'SCHEMA') return 'USE SCHEMA';
  if (['SHARE', 'FUNCTION', 'PROCEDURE'].includes(kind)) return undefined;
  return ACTS_ON[kind]?.find((privilege) => ['SELECT', 'READ VOLUME', 'EXECUTE'].includes(privilege));
}
