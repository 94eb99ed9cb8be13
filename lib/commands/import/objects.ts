import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { isKind, kindsNamedBy, rulesOf } from '@/lib/evaluator/kinds';
import { inWords, refOf, validName } from '@/lib/evaluator/names';
import { saveColumns } from '../columns';
import { restoreLostSources } from '../definitions';
import type { Column } from '../details';
import type { Draft } from '../draft';
import { addSecurable, nameHolder } from '../securables';
import { ensurePrincipal } from './principals';
import type { ColumnRow, Named, ObjectRow } from './rows';

const CONTAINERS = ['CATALOG', 'SCHEMA'];
const NAME_FORMS = ['one part, with no period', 'the form catalog.schema', 'the form catalog.schema.name'];

/** The object that a file names, made with its containers if it is new. */
export function ensureObject(draft: Draft, { kind, name }: Named): Securable {
  let object = draft.state.securable(METASTORE_ID);
  if (kind === 'METASTORE') return object;
  const parts = name.split('.');
  requireNameForm(kind, name, parts.length - 1);
  for (const [depth, part] of parts.entries()) {
    object = ensureChild(draft, object, depth === parts.length - 1 ? kind : (CONTAINERS[depth] as string), part);
  }
  return object;
}

/** A kind that we do not know lies wherever its name puts it. */
function requireNameForm(word: string, name: string, depth: number): void {
  const kind = kindsNamedBy(word)[0] as string;
  const expected = isKind(kind) ? CONTAINERS.indexOf(rulesOf(kind).parent as string) + 1 : Math.min(depth, 2);
  if (depth !== expected) fail('INVALID', `A name of the kind ${word} has ${NAME_FORMS[expected]}, unlike '${name}'.`);
}

function ensureChild(draft: Draft, parent: Securable, word: string, name: string): Securable {
  const kinds = kindsNamedBy(word);
  const kind = kinds[0] as string;
  const existing = nameHolder(draft.state, parent.id, kind, name);
  if (existing) return kinds.includes(existing.kind) ? existing : refine(draft, existing, kind);
  if (word === 'CREDENTIAL') {
    fail(
      'INVALID',
      `Nothing says which kind of credential '${name}' is. Write STORAGE CREDENTIAL or SERVICE CREDENTIAL as its type; or, in credential_privileges, add a column purpose with STORAGE or SERVICE.`,
    );
  }
  // Spreading these takes as long as all else that a new object needs.
  const { subtype, sourcesUnknown } = unknownOf(kind);
  const fields = { kind, subtype, sourcesUnknown, parentId: parent.id, name: validName(name), ownerId: null };
  const object = addSecurable(draft, fields);
  restoreLostSources(draft, object);
  return object;
}

function unknownOf(kind: string): Pick<Securable, 'kind' | 'subtype' | 'sourcesUnknown'> {
  return { kind, subtype: null, sourcesUnknown: rulesOf(kind).defined === true };
}

/** Files call a view a TABLE and a model a FUNCTION, so the broad word holds only until one is more exact. */
function refine(draft: Draft, object: Securable, kind: string): Securable {
  const isGuess = object.kind === 'TABLE' ? object.subtype === null : object.sourcesUnknown;
  if (!isGuess || !kindsNamedBy(object.kind).includes(kind)) {
    fail('ALREADY_EXISTS', `This is of the kind ${kind}, but ${inWords(refOf(draft.state, object))} has its name.`);
  }
  return draft.edit('securable', object, unknownOf(kind));
}

/** The one kind, of those that a broad word names, on which the privilege acts; or else the word. */
export function kindImpliedBy(word: string, privilege: string): string {
  if (word !== 'CREDENTIAL' && word !== 'FUNCTION') return word;
  const [only, other] = kindsNamedBy(word).filter((kind) => rulesOf(kind).acts.some((each) => each === privilege));
  return only && !other ? only : word;
}

export function importObject(draft: Draft, row: ObjectRow): Securable {
  const object = ensureObject(draft, row);
  const { subtype = object.subtype, path = object.path } = row;
  if (subtype !== null && !rulesOf(object.kind).subtypes?.includes(subtype)) {
    fail('INVALID', `A ${object.kind.toLowerCase()} cannot be of the type ${subtype}.`);
  }
  const ownerId = row.owner === undefined ? object.ownerId : ensurePrincipal(draft, row.owner).id;
  if (subtype !== object.subtype || ownerId !== object.ownerId || path !== object.path)
    draft.edit('securable', object, { subtype, ownerId, path });
  return object;
}

export async function importDetails(draft: Draft, object: Securable, row: ObjectRow): Promise<void> {
  if (row.comment !== undefined) await draft.setDetail(object.id, 'comment', row.comment);
  if (row.columns) await saveColumns(draft, object.id, row.columns);
}

/** The listed columns come first, in their order. Masks, tags and columns that are not listed stay. */
export async function importColumns(draft: Draft, table: Securable, rows: readonly ColumnRow[]): Promise<void> {
  const { columns: known = [] } = await draft.details(table.id);
  const before = new Map(known.map((column) => [column.name.toLowerCase(), column]));
  const after = new Map<string, Column>();
  for (const { column } of rows.toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0))) {
    const key = column.name.toLowerCase();
    after.set(key, { ...before.get(key), ...column });
  }
  const unlisted = known.filter(({ name }) => !after.has(name.toLowerCase()));
  await saveColumns(draft, table.id, [...after.values(), ...unlisted]);
}
