import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { factsOf, generate } from '../metastore/generate';
import type { Size } from '../metastore/sizes';

const written = new Map<string, Promise<string[]>>();

/** The paths of a seeded metastore's files, as Databricks would export them. They last until the process ends. */
export function exportsOf(size: Size, seed: number): Promise<string[]> {
  return memo(written, `${size.name} ${seed}`, () => writeExports(size, seed));
}

async function writeExports(size: Size, seed: number): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'grantline-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  const whole = await generate(size, seed);
  const generated = { ...whole, changes: whole.changes.slice(whole.setUpCount) };
  const principals = new Map(factsOf(whole, 'principal').map(({ id, name }) => [id, name]));
  const objects = new Map(factsOf(generated, 'securable').map((object) => [object.id, object]));
  const partsOf = ({ parentId, name }: Securable): string[] =>
    parentId === METASTORE_ID ? [name] : [...partsOf(objects.get(parentId) as Securable), name];
  const listing = (kind: string): string[] =>
    [...objects.values()]
      .filter((object) => object.kind === kind)
      .map((object) => [...partsOf(object), principals.get(object.ownerId as number)].join());

  const files: Record<string, [header: string, rows: string[]]> = {
    'members.csv': [
      'group,member',
      factsOf(generated, 'membership').map(
        (each) => `${principals.get(each.groupId)},${principals.get(each.memberId)}`,
      ),
    ],
    'catalogs.csv': ['catalog_name,catalog_owner', listing('CATALOG')],
    'schemata.csv': ['catalog_name,schema_name,schema_owner', listing('SCHEMA')],
    'tables.csv': [
      'table_catalog,table_schema,table_name,table_owner,table_type',
      listing('TABLE').map((row) => `${row},MANAGED`),
    ],
    'grants.csv': [
      'Principal,ActionType,ObjectType,ObjectKey',
      factsOf(generated, 'grant').map(({ granteeId, privilege, securableId }) => {
        const object = objects.get(securableId) as Securable;
        return [principals.get(granteeId), privilege, object.kind, partsOf(object).join('.')].join();
      }),
    ],
  };
  return Object.entries(files).map(([name, [header, rows]]) => {
    writeFileSync(join(folder, name), `${header}\n${rows.join('\n')}\n`);
    return join(folder, name);
  });
}
