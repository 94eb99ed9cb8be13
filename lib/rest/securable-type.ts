import { fail } from '@/lib/evaluator/errors';
import { isKind } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import { securableTypeOf } from '@/lib/wire/names';

/** A state or a store. */
type Installation = Pick<State, 'origin'>;

/** Clients expect a UUID wherever an object has an id. */
export function uuidOf(id: number): string {
  return `00000000-0000-4000-8000-${id.toString(16).padStart(12, '0')}`;
}

/** Each installation's own, so that a mirror notices another at the same address. A restored backup keeps it. */
export function metastoreUuid({ origin }: Installation): string {
  return origin.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

/** The object that a type, in any of its spellings, and a full name stand for. A metastore's name is its id. */
export function refFrom(at: Installation, type: string, name: string): ObjectRef {
  const word = type
    .toUpperCase()
    .replace(/^\w*SECURABLETYPE\./, '')
    .replaceAll('_', ' ');
  const kind = word === 'REGISTERED MODEL' ? 'MODEL' : word;
  if (kind !== 'CREDENTIAL' && !isKind(kind)) fail('INVALID', `'${type}' is not a securable type that Grantline has.`);
  if (kind !== 'METASTORE') return { kind, name };
  if (name.toLowerCase() !== metastoreUuid(at)) fail('NOT_FOUND', `There is no metastore with the id '${name}'.`);
  return { kind, name: '' };
}

/** The inverse of `refFrom`. */
export function securableOf(at: Installation, { kind, name }: ObjectRef): { type: string; full_name: string } {
  return { type: securableTypeOf(kind), full_name: kind === 'METASTORE' ? metastoreUuid(at) : name };
}
