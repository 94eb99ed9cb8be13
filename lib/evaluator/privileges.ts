/** Every privilege, with the line that describes it wherever one is offered. */
export const PRIVILEGE_DESCRIPTIONS = {
  'ALL PRIVILEGES': 'Everything that can be granted here, except MANAGE, READ METADATA and external use.',
  MANAGE: 'Grant, revoke, transfer, rename and drop. Gives no access to data by itself.',
  'READ METADATA': 'See the object, its grants and its history, without access to data.',
  BROWSE: 'See names and descriptions, and ask for access.',
  'USE CATALOG': 'Enter the catalog. Needed for anything in it.',
  'USE SCHEMA': 'Enter the schema. Needed for anything in it.',
  SELECT: 'Read the rows of tables and views.',
  MODIFY: 'Change the rows of a table (with SELECT), or the lineage of external metadata.',
  REFRESH: 'Refresh materialized views and streaming tables.',
  'READ VOLUME': 'Read the files in volumes.',
  'WRITE VOLUME': 'Change the files in volumes (with READ VOLUME).',
  EXECUTE: 'Call functions and procedures, and load models.',
  'APPLY TAG': 'Set and remove tags.',
  'EXTERNAL USE SCHEMA': 'Reach the tables of a schema from engines outside Databricks.',
  'CREATE SCHEMA': 'Create schemas.',
  'CREATE TABLE': 'Create tables and views.',
  'CREATE MATERIALIZED VIEW': 'Create materialized views.',
  'CREATE VOLUME': 'Create volumes.',
  'CREATE FUNCTION': 'Create functions and procedures.',
  'CREATE MODEL': 'Create models.',
  'CREATE MODEL VERSION': 'Add versions to the model.',
  'READ FILES': 'Read files directly from cloud storage.',
  'WRITE FILES': 'Write files directly to cloud storage (with READ FILES).',
  'CREATE EXTERNAL TABLE': 'Create external tables on this storage.',
  'CREATE EXTERNAL VOLUME': 'Create external volumes on this path.',
  'CREATE FOREIGN SECURABLE': 'Name this path as an authorized path of a foreign catalog.',
  'CREATE MANAGED STORAGE': 'Use this path as the managed location of a catalog or schema.',
  'EXTERNAL USE LOCATION': 'Reach this path from engines outside Databricks.',
  ACCESS: 'Call the outside service with this credential.',
  'USE CONNECTION': 'Query the remote database through this connection.',
  'CREATE FOREIGN CATALOG': 'Mirror the remote database as a catalog.',
  'EXECUTE CLEAN ROOM TASK': 'Run the notebooks of the clean room.',
  'MODIFY CLEAN ROOM': 'Edit the assets, notebooks and comment of the clean room.',
  'CREATE CATALOG': 'Create catalogs.',
  'CREATE CLEAN ROOM': 'Create clean rooms.',
  'CREATE CONNECTION': 'Create connections to other databases.',
  'CREATE EXTERNAL LOCATION': 'Create external locations.',
  'CREATE EXTERNAL METADATA': 'Describe objects that live outside Databricks.',
  'CREATE PROVIDER': 'Register providers of shared data.',
  'CREATE RECIPIENT': 'Register recipients of shared data.',
  'CREATE SERVICE CREDENTIAL': 'Create service credentials.',
  'CREATE SHARE': 'Create shares.',
  'CREATE STORAGE CREDENTIAL': 'Create storage credentials.',
  'MANAGE ALLOWLIST': 'Edit the allowed init scripts, JARs and Maven coordinates.',
  'SET SHARE PERMISSION': 'With USE SHARE: grant and revoke on any share, and transfer it.',
  'USE MARKETPLACE ASSETS': 'See Marketplace providers and mount their shares.',
  'USE PROVIDER': 'See every provider, and mount its shares (with CREATE CATALOG).',
  'USE RECIPIENT': 'See every recipient and the shares granted to it.',
  'USE SHARE': 'See every share, its assets and its recipients.',
} as const;

export type Privilege = keyof typeof PRIVILEGE_DESCRIPTIONS;
export const PRIVILEGES = Object.keys(PRIVILEGE_DESCRIPTIONS) as Privilege[];

export function isPrivilege(text: string): text is Privilege {
  return Object.hasOwn(PRIVILEGE_DESCRIPTIONS, text);
}

/** A privilege or kind as SQL spells it: upper case, with single spaces for underscores. */
export function sqlSpelling(text: string): string {
  return text
    .replace(/[\s_]+/g, ' ')
    .trim()
    .toUpperCase();
}

/** Not even an owner holds these without a grant. */
export const NEVER_OWNED: readonly Privilege[] = ['EXTERNAL USE SCHEMA', 'EXTERNAL USE LOCATION'];

/** Neither given by ALL PRIVILEGES nor taken by revoking it. */
export const OUTSIDE_ALL_PRIVILEGES: readonly Privilege[] = ['MANAGE', 'READ METADATA', ...NEVER_OWNED];

/** Whether `REVOKE ALL PRIVILEGES` takes it. */
export function goesWithAllPrivileges(privilege: string): boolean {
  return isPrivilege(privilege) && !OUTSIDE_ALL_PRIVILEGES.includes(privilege);
}

export function isWriting(privilege: Privilege): boolean {
  return ['MODIFY', 'WRITE VOLUME', 'REFRESH', 'APPLY TAG'].includes(privilege) || privilege.startsWith('CREATE ');
}

/** What to write in place of a privilege of the legacy table ACL model. */
export const LEGACY_PRIVILEGES: ReadonlyMap<string, string> = new Map([
  ['USAGE', 'USE CATALOG or USE SCHEMA'],
  ['CREATE VIEW', 'CREATE TABLE'],
]);
