import { createMongoAbility, subject, type MongoAbility } from '@casl/ability';
import { memo } from '@/lib/evaluator/memo';
import type { Model } from './model';

/** One ability for each object, with one rule that lists every holder, inherited ones included. */
export function caslCheck({ people, tables, holdings }: Model): (user: string, table: string) => boolean {
  const holders = new Map<string, number[]>();
  for (const { objectId, privilege, holderId } of holdings)
    memo(holders, `${objectId} ${privilege}`, () => []).push(holderId);

  const abilities = new Map<number, MongoAbility>();
  const abilityOf = (action: string, objectId: number, ...containerIds: number[]): MongoAbility =>
    memo(abilities, objectId, () => {
      const $in = [...new Set([objectId, ...containerIds].flatMap((id) => holders.get(`${id} ${action}`) ?? []))];
      return createMongoAbility([{ action, subject: 'Person', conditions: { identities: { $in } } }]);
    });
  const levels = new Map(
    tables.map(({ id, name, schemaId, catalogId }) => [
      name,
      {
        catalog: abilityOf('USE CATALOG', catalogId),
        schema: abilityOf('USE SCHEMA', schemaId),
        table: abilityOf('SELECT', id, schemaId, catalogId),
      },
    ]),
  );
  const persons = new Map(people.map(({ name, identities }) => [name, subject('Person', { identities })]));

  return (user, table) => {
    const person = persons.get(user);
    const level = levels.get(table);
    if (!person || !level) throw new Error(`CASL lacks ${user} or ${table}.`);
    return (
      level.catalog.can('USE CATALOG', person) &&
      level.schema.can('USE SCHEMA', person) &&
      level.table.can('SELECT', person)
    );
  };
}
