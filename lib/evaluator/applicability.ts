import { fail } from './errors';
import { isKind, KIND_RULES, KINDS, kindsNamedBy } from './kinds';
import { inWords, refOf, validName, type ObjectRef } from './names';
import type { Place } from './place';
import { isPrivilege, LEGACY_PRIVILEGES, PRIVILEGES, type Privilege } from './privileges';
import { isMounted, widestShapeOf } from './shapes';
import type { State } from './state/state';
import { didYouMean, nearest } from './suggest';

function notApplicable(state: State, place: Place, word: string, choices: readonly Privilege[]): never {
  const object = inWords(refOf(state, place.object));
  const mounted = isMounted(place.top) ? ', which is read-only here' : '';
  const problem = isPrivilege(word)
    ? `${word} does not apply to ${object}${mounted}.`
    : unknownPrivilege(word, choices);
  const offer = choices.length > 0 ? `These apply to ${object}: ${choices.join(', ')}.` : `None applies to ${object}.`;
  return fail('NOT_APPLICABLE', `${problem} ${offer}`);
}

function unknownPrivilege(word: string, choices: readonly Privilege[]): string {
  const modern = LEGACY_PRIVILEGES.get(word);
  if (modern) return `${word} belongs to the legacy privilege model. Write ${modern} in its place.`;
  return `${word} is not a privilege.${didYouMean(nearest(word, choices, (choice) => choice))}`;
}

export function requireGrantable(state: State, place: Place, word: string): Privilege {
  return (
    place.shape.privileges.find((privilege) => privilege === word) ??
    notApplicable(state, place, word, place.shape.privileges)
  );
}

/** What one may ask whether a principal can use here. */
export function askablePrivileges({ shape }: Pick<Place, 'shape'>): Privilege[] {
  return shape.privileges.filter((privilege) => privilege !== 'ALL PRIVILEGES' && shape.gives.has(privilege));
}

export function requireAskable(state: State, place: Place, word: string): Privilege {
  if (word !== 'ALL PRIVILEGES' && place.shape.gives.has(word)) return word as Privilege;
  if (word === 'SELECT' && place.object.kind === 'SHARE') {
    fail('NOT_APPLICABLE', 'Only recipients can have SELECT on a share. Its grants list them.');
  }
  if (word === 'ALL PRIVILEGES') {
    fail('NOT_APPLICABLE', `Ask about one privilege at a time: ${askablePrivileges(place).join(', ')}.`);
  }
  return notApplicable(state, place, word, askablePrivileges(place));
}

/** For a question that names no object. */
export function requireSinglePrivilege(word: string): Privilege {
  if (word === 'ALL PRIVILEGES') fail('NOT_APPLICABLE', 'Ask about one privilege at a time.');
  return isPrivilege(word) ? word : fail('NOT_APPLICABLE', unknownPrivilege(word, PRIVILEGES));
}

/** For an object that the asker cannot see: by its kind and the form of its name alone. */
export function requireAskableOfKind({ kind, name }: ObjectRef, word: string): Privilege {
  const kinds = kindsNamedBy(kind).filter(isKind);
  if (!kinds[0]) fail('INVALID', `${kind} is not a kind of object.${didYouMean(nearest(kind, KINDS, (each) => each))}`);
  const parts = name.split('.').map(validName);
  const depth = ['METASTORE', 'CATALOG', 'SCHEMA'].indexOf(KIND_RULES[kinds[0]].parent ?? '') + 1;
  if (parts.length !== depth)
    fail(
      'INVALID',
      `The full name of a ${kind.toLowerCase()} has ${depth === 1 ? 'one part' : `${depth} parts`}, unlike '${name}'.`,
    );
  const privilege = requireSinglePrivilege(word);
  if (!kinds.some((each) => widestShapeOf(each).gives.has(privilege))) {
    fail('NOT_APPLICABLE', `${privilege} does not apply to a ${kind.toLowerCase()}.`);
  }
  return privilege;
}
