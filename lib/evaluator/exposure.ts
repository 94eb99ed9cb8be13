import { emptyCrowd, type Crowd } from './census';
import type { Context } from './context';
import { METASTORE_ID, type Securable } from './facts';
import { ANY_WORKSPACE } from './identities';
import { inWords, levelsOf, refOf } from './names';
import { locationOver } from './paths';
import { placeOf } from './place';
import type { Privilege } from './privileges';
import { privilegeToRead, recipientsOf, shareDelivers, sharesHolding } from './sharing';
import { runsAsCaller } from './sources';
import type { State } from './state/state';
import type { Crowds } from './who-can';

/** A way to an object's data that does not go through its own grants. */
export interface Avenue {
  readonly via: 'VIEW' | 'ROUTINE' | 'SHARE' | 'FILES' | 'CONNECTION' | 'MANAGE' | 'ACCOUNT ADMIN';
  /** The object whose grants open this way. */
  readonly through: Securable;
  readonly sentence: string;
  readonly people: Crowd;
  readonly recipients: readonly Securable[];
}

/** The privilege that reads an object's data or results; null where it has none. */
export function privilegeToGetData(object: Securable): Privilege | null {
  if (object.kind === 'FUNCTION' || object.kind === 'PROCEDURE') return 'EXECUTE';
  return object.kind === 'SCHEMA' ? null : privilegeToRead(object);
}

function foundationsOf(state: State, object: Securable): Securable[] {
  return state.linksFrom.at(object.id).flatMap((link) => (link.kind === 'BUILT ON' ? state.securable(link.toId) : []));
}

/** The location and credentials whose file privileges reach an object's files: on its own path, or its managed one. */
export function fileGatesOf(state: State, object: Securable): Securable[] {
  const isStored =
    ['TABLE', 'MATERIALIZED VIEW', 'VOLUME', 'MODEL'].includes(object.kind) && object.subtype !== 'FOREIGN';
  const path = isStored ? levelsOf(state, object).findLast((level) => level.path !== null)?.path : null;
  const location = path ? locationOver(state, path) : undefined;
  return location
    ? [location, ...foundationsOf(state, location), ...foundationsOf(state, object)]
    : isStored
      ? foundationsOf(state, object)
      : [];
}

/** The object, and all that reads or calls it at any depth. Writing to it reveals nothing. */
function carriersOf(state: State, object: Securable): Securable[] {
  const ids = new Set([object.id]);
  for (const id of ids) {
    for (const source of state.sourcesAt.at(id)) if (source.privilege !== 'MODIFY') ids.add(source.securableId);
  }
  return Array.from(ids, (id) => state.securable(id));
}

/** Every indirect way to an object's data, with the dependant that it passes through, if any. */
export function* indirectAvenues(context: Context, crowds: Crowds, object: Securable): Generator<[Avenue, Securable]> {
  const { state } = context;
  const named = (other: Securable): string => inWords(refOf(state, other));
  const avenue = (via: Avenue['via'], privilege: Privilege, through: Securable, which: string): Avenue => ({
    via,
    through,
    sentence: `Can use ${privilege} on ${named(through)}, ${which}.`,
    people: crowds.whoCan(privilege, placeOf(state, through)),
    recipients: [],
  });
  for (const carrier of carriersOf(state, object)) {
    const isItself = carrier.id === object.id;
    const what = isItself ? 'it' : `${named(carrier)}, which is made from it`;
    const reading = privilegeToGetData(carrier);
    // A procedure that runs as its caller gives nobody more than they have.
    if (reading && !isItself && !runsAsCaller(carrier)) {
      yield [avenue(reading === 'EXECUTE' ? 'ROUTINE' : 'VIEW', reading, carrier, 'which draws on it'), carrier];
    }
    for (const gate of fileGatesOf(state, carrier))
      yield [avenue('FILES', 'READ FILES', gate, `which reaches the files of ${what}`), carrier];
    for (const share of sharesHolding(context, carrier).filter((each) => shareDelivers(context, each, carrier))) {
      const sentence = `Has ${named(share)}, which holds ${what}.`;
      yield [
        { via: 'SHARE', through: share, sentence, people: emptyCrowd(), recipients: recipientsOf(context, share) },
        carrier,
      ];
    }
  }
  for (const connection of foundationsOf(state, placeOf(state, object).top).filter(
    ({ kind }) => kind === 'CONNECTION',
  )) {
    yield [avenue('CONNECTION', 'USE CONNECTION', connection, 'which reaches the database behind it'), object];
  }
}

/** Those who could give themselves access. */
export function selfGrantAvenues({ state }: Context, crowds: Crowds, object: Securable): Avenue[] {
  const accountAdmins = emptyCrowd();
  for (const { id, active } of state.accountAdmins.values())
    if (active) crowds.census.addHolder(state, accountAdmins, id, ANY_WORKSPACE);
  return [
    {
      via: 'MANAGE',
      through: object,
      sentence: 'Manages it, and so may grant on it.',
      people: crowds.whoCan('MANAGE', placeOf(state, object)),
      recipients: [],
    },
    {
      via: 'ACCOUNT ADMIN',
      through: state.securable(METASTORE_ID),
      sentence: 'Is an account admin, and so may join any group or become the metastore admin.',
      people: accountAdmins,
      recipients: [],
    },
  ];
}
