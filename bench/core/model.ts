import { ACCOUNT_USERS_ID, type Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { factsOf, type Generated } from '../metastore/generate';

/** The one privilege besides SELECT that reading needs at each level. */
const USAGE: Record<string, string | undefined> = { CATALOG: 'USE CATALOG', SCHEMA: 'USE SCHEMA' };

interface Person {
  id: number;
  name: string;
  /** Its own id, and those of its groups at any depth. */
  identities: number[];
}

interface Holding {
  objectId: number;
  privilege: string;
  holderId: number;
}

interface TableRow {
  id: number;
  name: string;
  schemaId: number;
  catalogId: number;
}

/** What the peers are given: all that reading a table depends on, worked out beforehand and without the evaluator. */
export interface Model {
  people: Person[];
  schemas: Securable[];
  tables: TableRow[];
  /** Grants, and ownership as the grant that it amounts to. */
  holdings: Holding[];
}

export function modelOf(generated: Generated): Model {
  const groupsOf = new Map<number, number[]>();
  for (const { memberId, groupId } of factsOf(generated, 'membership'))
    memo(groupsOf, memberId, () => []).push(groupId);
  const people = factsOf(generated, 'principal')
    .filter(({ kind }) => kind !== 'GROUP')
    .map(({ id, name }) => {
      const identities = new Set([id, ACCOUNT_USERS_ID]);
      for (const member of identities) for (const group of groupsOf.get(member) ?? []) identities.add(group);
      return { id, name, identities: [...identities] };
    });

  const objects = factsOf(generated, 'securable').filter(({ kind }) => kind !== 'METASTORE');
  const byId = new Map(objects.map((object) => [object.id, object]));
  const tables = generated.tables.map(({ id, name, parentId }) => {
    const schema = byId.get(parentId) as Securable;
    const catalog = byId.get(schema.parentId) as Securable;
    return { id, name: [catalog.name, schema.name, name].join('.'), schemaId: schema.id, catalogId: catalog.id };
  });

  const holdings = [
    ...factsOf(generated, 'grant').map(({ securableId, privilege, granteeId }) => ({
      objectId: securableId,
      privilege,
      holderId: granteeId,
    })),
    ...objects.map(({ id, kind, ownerId }) => ({
      objectId: id,
      privilege: USAGE[kind] ?? 'SELECT',
      holderId: ownerId as number,
    })),
  ];
  return { people, schemas: objects.filter(({ kind }) => kind === 'SCHEMA'), tables, holdings };
}
