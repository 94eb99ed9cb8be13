import { text, type Details, type Pair, textMap } from '@/lib/commands/details';
import { fail } from '@/lib/evaluator/errors';
import type { Securable } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import { fullName } from '@/lib/evaluator/names';
import { RELATIONS } from '@/lib/overview/relations';
import type { Fields, Seen } from './collection';

/** Clients send an empty string for a field that they mean to leave out. */
export const optionalText = text.optional().transform((value) => value || undefined);

export { textMap };

const SECRET_KEY = /secret|passw(or)?d|token$|(access|account|private|api)[._-]?key/i;

/** Free-form properties, less those whose key says that they hold a secret. */
export const freeProperties = textMap.transform((given) => {
  const kept = Object.entries(given).filter(([key]) => !SECRET_KEY.test(key));
  return kept.length > 0 ? Object.fromEntries(kept) : null;
});

export function pairsOf(values: Record<string, string | undefined>): Pair[] {
  return Object.entries(values).flatMap(([key, value]) => (value ? { key, value } : []));
}

export function propertiesOf({ properties = [] }: Details): Record<string, string | undefined> {
  return Object.fromEntries(properties.map(({ key, value }) => [key, value]));
}

/** An enum's spelling of our words. */
export function enumOf(words: string): string {
  return words.toUpperCase().replaceAll(' ', '_');
}

/** What the object is built on, unless that is hidden. */
export function foundationOf({ viewer, object }: Seen, kind: string): Securable | undefined {
  return viewer.state.linksFrom
    .at(object.id)
    .filter((link) => link.kind === 'BUILT ON')
    .map((link) => viewer.state.securable(link.toId))
    .find((foundation) => foundation.kind === kind && viewer.sees(foundation));
}

/** The sources of a view or routine that the viewer may know of. */
export function dependenciesOf({ viewer, object }: Seen): Fields {
  const dependencies = [...new Set(RELATIONS.sources(viewer, object))].map((source) => {
    const name = fullName(viewer.state, source);
    return rulesOf(source.kind).namespace === 'TABLE'
      ? { table: { table_full_name: name } }
      : { function: { function_full_name: name } };
  });
  return { dependencies };
}

function saysSomething(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).some(saysSomething) : Boolean(value);
}

/** False, zero and empty values pass, since clients send those unasked. */
export function refuseFields(body: Fields, fields: readonly string[] = []): void {
  const field = fields.find((each) => saysSomething(body[each]));
  if (field) fail('INVALID', `Grantline does not enforce '${field}', so it cannot be set. Leave it out.`);
}

const TYPE_NAMES = new Map(
  Object.entries({
    TINYINT: 'BYTE',
    SMALLINT: 'SHORT',
    INTEGER: 'INT',
    BIGINT: 'LONG',
    REAL: 'FLOAT',
    DEC: 'DECIMAL',
    NUMERIC: 'DECIMAL',
    VARCHAR: 'STRING',
    VOID: 'NULL',
    TABLE: 'TABLE_TYPE',
  }),
);

/** The `type_name` of a type as SQL writes it. */
export function typeNameOf(type: string): string | undefined {
  const word = /^\w+/.exec(type)?.[0].toUpperCase();
  return word && (TYPE_NAMES.get(word) ?? word);
}
