// Two estates that only the admin may know of, tangled up with a catalog that one user browses and one that another owns.
import { expect } from '@playwright/test';
import type { Installation } from '../fixtures';

export const BROWSER = 'browser@example.com';
export const RIVAL = 'rival@example.com';
export const LEAVER = 'leaver@example.com';
export const ASKER = 'asker@example.com';

/** Names in `xxhush` are guessed right by the sweep. Nothing in `xxkept` is ever sent, so any sight of it is a leak. */
export const HIDDEN = /xx(hush|kept)[a-z]*/gi;

const catalog = (p: string, words = p) => `
  CREATE CATALOG ${p}cat COMMENT '${words}comment';
  CREATE SCHEMA ${p}cat.${p}schema;
  USE SCHEMA ${p}cat.${p}schema;
  CREATE TABLE ${p}table (${words}column INT) COMMENT '${words}comment';
  ALTER TABLE ${p}table SET TAGS ('pii' = '${words}tag');
  CREATE VIEW ${p}view AS SELECT * FROM ${p}table;
  CREATE VOLUME ${p}volume;
  CREATE FUNCTION ${p}function(x INT) RETURNS BOOLEAN RETURN true;
  CREATE MODEL ${p}model;
  ALTER MODEL ${p}model ADD VERSION;
  GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG ${p}cat TO staff;`;

const hiddenEstate = (p: string) => `
  ${catalog(p, 'xxkept')}
  CREATE STORAGE CREDENTIAL ${p}storage;
  CREATE SERVICE CREDENTIAL ${p}service;
  CREATE EXTERNAL LOCATION ${p}location URL 's3://${p.length}${p.at(2)}/data' WITH (STORAGE CREDENTIAL ${p}storage);
  CREATE CONNECTION ${p}connection TYPE mysql OPTIONS (host 'xxkepthost');
  CREATE SHARE ${p}share;
  CREATE RECIPIENT ${p}recipient;
  CREATE PROVIDER ${p}provider;
  CREATE EXTERNAL METADATA ${p}metadata;
  CREATE CLEAN ROOM ${p}room;
  GRANT SELECT ON SHARE ${p}share TO RECIPIENT ${p}recipient;
  ALTER SHARE ${p}share ADD TABLE minecat.mineschema.minetable;
  CREATE VIEW xxkeptoverothers AS SELECT * FROM minecat.mineschema.minetable JOIN shopcat.shopschema.shoptable;
  CREATE TABLE xxkeptorphan (id INT);
  ALTER TABLE xxkeptorphan OWNER TO \`${LEAVER}\`;
  CREATE TABLE xxkeptdropped (id INT);`;

const JOINS = 'JOIN xxkeptcat.xxkeptschema.xxkepttable JOIN xxkeptcat.xxkeptschema.xxkeptdropped';
const FILTER = 'xxkeptcat.xxkeptschema.xxkeptfunction';

/** Whoever manages an object reads its own query, row filter and masks as they were written. */
export const RIVALS_TEXTS = [JOINS, FILTER];

const builtOnHidden = (p: string) => `
  USE SCHEMA ${p}cat.${p}schema;
  ALTER VIEW ${p}view AS SELECT * FROM ${p}table ${JOINS};
  ALTER TABLE ${p}table SET ROW FILTER ${FILTER} ON (${p}column);
  ALTER TABLE ${p}table ALTER COLUMN ${p}column SET MASK ${FILTER};
  CREATE TABLE ${p}external (id INT) LOCATION 's3://6k/data/${p}';`;

const SCRIPT = `
  ${[BROWSER, RIVAL, LEAVER, ASKER].map((name) => `CREATE USER \`${name}\`;`).join(' ')}
  CREATE GROUP staff;
  CREATE GROUP spare;
  CREATE SERVICE PRINCIPAL job;
  ALTER GROUP staff ADD SERVICE PRINCIPAL job;
  CREATE GOVERNED TAG level VALUES ('high');
  ${catalog('shop')} ${catalog('mine')}
  ${hiddenEstate('xxhush')} ${hiddenEstate('xxkept')}
  ${builtOnHidden('shop')} ${builtOnHidden('mine')}
  ALTER CATALOG xxkeptcat BIND WORKSPACE lab;
  GRANT BROWSE ON CATALOG shopcat TO \`${BROWSER}\`;
  ALTER CATALOG minecat OWNER TO \`${RIVAL}\`;
  ALTER TABLE minecat.mineschema.mineexternal OWNER TO \`${LEAVER}\`;
  ALTER USER \`${LEAVER}\` SET ACCOUNT ADMIN;
  GRANT READ METADATA ON METASTORE TO \`${LEAVER}\`;
  ${['xxhush', 'shop', 'mine'].map((p) => `GRANT BROWSE ON CATALOG ${p}cat TO \`${ASKER}\`;`).join(' ')}`;

/** What one round of calls aims at. */
export interface Target {
  /** Begins the name of each of its objects. */
  prefix: string;
  requestId: string;
  reviewId: string;
  grantId: number;
  findingKey: string;
  /** The entry of the log that made every estate. */
  revision: number;
  metastoreId: string;
  workspaceId: number;
  /** The admin's. */
  tokenId: string;
  webhookId: string;
  /** On the server itself. */
  webhookUrl: string;
  /** Only a mirror has these. */
  driftId?: number;
  changeId?: string;
}

/** As the admin, and it must succeed. */
export type Api = (path: string, body?: object, headers?: object) => Promise<Record<string, never>>;

export function apiOf({ url }: Installation, admin: object): Api {
  return async (path, body, headers = admin) => {
    const init = { method: body ? 'POST' : 'GET', headers: { ...headers }, body: body && JSON.stringify(body) };
    const reply = await fetch(`${url}${path.startsWith('/') ? '' : '/api/v1/'}${path}`, init);
    const text = await reply.text();
    expect(reply.ok, text).toBe(true);
    return JSON.parse(text);
  };
}

export async function plant(api: Api) {
  await api('sql', { sql: 'CREATE WORKSPACE lab' });
  return (await api('sql', { sql: SCRIPT })).revision;
}

/** Once everyone holds a session and a token: the leaver leaves, and each estate gets a request, a review and a finding. */
export async function finishPlanting(
  api: Api,
  revision: number,
  asker: object,
  admins: Pick<Target, 'tokenId' | 'webhookId' | 'webhookUrl'>,
) {
  await api('sql', { sql: `ALTER USER \`${LEAVER}\` DEACTIVATE; DROP TABLE xxkeptcat.xxkeptschema.xxkeptdropped` });
  const findings = (await api('findings')).items;
  const { metastore_id: metastoreId } = await api('/api/2.1/unity-catalog/metastore_summary');
  const [{ workspace_id: workspaceId }] = (await api('/api/2.1/unity-catalog/bindings/catalog/xxkeptcat')).bindings;
  async function target(prefix: string, words = prefix): Promise<Target> {
    const table = { kind: 'TABLE', name: `${prefix}cat.${prefix}schema.${prefix}table` };
    const request = await api('requests', { ...table, privileges: ['SELECT'], reason: `${words}reason` }, asker);
    await api(`requests/${request.id}/comments`, { text: `${words}remark` });
    const review = await api('reviews', { kind: 'CATALOG', name: `${prefix}cat`, due: '2999-01-01' });
    const [{ grantId }] = (await api(`reviews/${review.id}/items`)).items;
    const finding = findings.find((each) => JSON.stringify(each).includes(`"${prefix}cat`));
    return {
      prefix,
      requestId: request.id,
      reviewId: review.id,
      grantId,
      findingKey: finding.key,
      revision,
      metastoreId,
      workspaceId,
      ...admins,
    };
  }
  const hidden = await target('xxhush', 'xxkept');
  const absent = { ...hidden, prefix: 'xxvoid', requestId: crypto.randomUUID(), reviewId: crypto.randomUUID() };
  return {
    hidden,
    absent: { ...absent, findingKey: hidden.findingKey.replace(/.{4}$/, '0000') },
    /** One letter off, so that a helpful suggestion would give the name away. */
    misspelt: { ...absent, prefix: 'xxkepd' },
    browsed: await target('shop'),
    owned: await target('mine'),
  };
}
