import { emptyCrowd, type Crowd } from '../census';
import type { Context } from '../context';
import { fileGatesOf, privilegeToGetData } from '../exposure';
import type { Securable } from '../facts';
import { groundsFor, type Ground } from '../holding';
import { ANY_WORKSPACE } from '../identities';
import { memo } from '../memo';
import { compareText } from '../order';
import { placeOf, type Place } from '../place';
import type { Privilege } from '../privileges';
import { Crowds } from '../who-can';
import { findingOn, type Finding, type Rule, type Search, type Stake } from './finding';
import { withdrawal } from './fixes';
import { placesIn } from './scan';
import { examplesOf, groundInWords, nameOf } from './words';

const FILE_PRIVILEGES = ['READ FILES', 'WRITE FILES'] as const;
type FilePrivilege = (typeof FILE_PRIVILEGES)[number];

/** Objects whose files the same people reach without the objects' own privilege. */
interface Leak {
  readonly people: Crowd;
  readonly objects: Securable[];
}

/** One file privilege on one location or credential. */
interface Opening {
  readonly gate: Place;
  readonly privilege: FilePrivilege;
  readonly users: Crowd;
  /** By their people. */
  readonly leaks: Map<string, Leak>;
}

/** The privilege on the object itself that allows what the file privilege does. */
function counterpart(object: Securable, privilege: FilePrivilege): Privilege | null {
  if (privilege === 'READ FILES') return privilegeToGetData(object);
  return object.kind === 'TABLE' ? 'MODIFY' : object.kind === 'VOLUME' ? 'WRITE VOLUME' : null;
}

/** Gives each gate's openings, with all that leaks through them. */
function* findOpenings({ state }: Context, crowds: Crowds): Generator<null, Opening[][]> {
  const openings = new Map<number, Opening[]>();
  const openingsAt = (object: Securable): Opening[] =>
    memo(openings, object.id, () => {
      const gate = placeOf(state, object);
      return FILE_PRIVILEGES.map((privilege) => {
        return { gate, privilege, users: crowds.whoCan(privilege, gate), leaks: new Map<string, Leak>() };
      });
    });
  for (const place of placesIn(state)) {
    for (const { privilege, users, leaks } of [...new Set(fileGatesOf(state, place.object))].flatMap(openingsAt)) {
      const own = counterpart(place.object, privilege);
      if (!own || users.isEmpty()) continue;
      const people = users.new_difference(crowds.whoCan(own, place));
      if (people.isEmpty()) continue;
      people.trim();
      memo(leaks, people.words.join(), (): Leak => ({ people, objects: [] })).objects.push(place.object);
    }
    yield null;
  }
  return [...openings.values()];
}

/** One finding for each grant or owner that lets someone through these openings of one gate. */
function* blame(context: Context, { census }: Crowds, openings: readonly Opening[]): Search<Ground> {
  const found = new Map<number | undefined, { ground: Ground; stakes: Stake[] }>();
  for (const { gate, privilege, leaks } of openings) {
    for (const ground of groundsFor(context, { place: gate, privilege })) {
      const holders = emptyCrowd();
      census.addHolder(context.state, holders, ground.holderId, ANY_WORKSPACE);
      for (const { people, objects } of leaks.values()) {
        if (!people.intersects(holders)) continue;
        const stake = { privilege, objects, people: census.roster.peopleIn(people.new_intersection(holders)) };
        memo(found, ground.grant?.id, () => ({ ground, stakes: [] as Stake[] })).stakes.push(stake);
        yield null;
      }
    }
  }
  for (const { ground, stakes } of found.values()) {
    // Someone must own the storage, whereas nobody has to be granted its files.
    yield { ...findingOn(context, 'file-bypass', ground.grant ? 'high' : 'low', ground), stakes };
  }
}

/** File privileges through which someone reads or writes what the grants on a table or volume keep from them. */
export const fileBypass: Rule<Ground> = {
  *find(context) {
    const crowds = new Crowds(context);
    for (const openings of yield* findOpenings(context, crowds)) yield* blame(context, crowds, openings);
  },
  narrow(finding, readable): Finding | null {
    const stakes = (finding.stakes ?? [])
      .map((stake) => ({ ...stake, objects: readable(stake.objects) }))
      .filter(({ objects }) => objects.length > 0);
    return stakes.length > 0 ? { ...finding, stakes } : null;
  },
  tell(viewer, { evidence, stakes = [] }) {
    const { state } = viewer;
    const people = [...new Set(stakes.flatMap((stake) => stake.people ?? []))];
    const names = people.map(({ name }) => name).sort(compareText);
    const objects = [...new Set(stakes.flatMap((stake) => stake.objects))].sort((a, b) => a.id - b.id);
    const verbs = new Set(stakes.map(({ privilege }) => (privilege === 'READ FILES' ? 'read' : 'write')));
    const who = people.length === 1 && people[0]?.id === evidence.holderId ? 'can' : `${examplesOf(names, String)} can`;
    const what = examplesOf(objects, (object) => nameOf(state, object));
    const theirs = objects.length === 1 ? 'its' : 'their';
    return {
      reason: `${groundInWords(state, evidence)}, so ${who} ${[...verbs].join(' or ')} the files of ${what} beyond what ${theirs} grants allow.`,
      fixes: [withdrawal(viewer, evidence)],
    };
  },
};
