import type { Need } from './holding';
import { placeUnder, type Place } from './place';
import type { Privilege } from './privileges';
import { missingIn, type Subject } from './subject';

export function distinctNeeds(needs: readonly Need[]): Need[] {
  return [...new Map(needs.map((need) => [`${need.place.object.id} ${need.privilege}`, need])).values()];
}

/** The grants that the subject lacks for using these privileges, widest object first. */
export function shortfall(subject: Subject, place: Place, privileges: readonly Privilege[]): Need[] {
  const missing = privileges.flatMap((privilege) => missingIn(subject.judge(privilege, place, 'FIX')));
  return distinctNeeds([...missing, ...schemaUsage(subject, place, privileges)]).sort(
    (a, b) => depthOf(a.place) - depthOf(b.place),
  );
}

function depthOf(place: Place): number {
  return place.parent ? depthOf(place.parent) + 1 : 0;
}

/** What a catalog passes down is idle until its holder can enter some schema there. */
function schemaUsage(subject: Subject, place: Place, privileges: readonly Privilege[]): Need[] {
  const { object, shape } = place;
  if (object.kind !== 'CATALOG' || privileges.every((each) => shape.actions.includes(each))) return [];
  const schemas = subject.context.state.childrenOf(object.id).map((schema) => placeUnder(place, schema));
  const entersOne = [place, ...schemas].some((level) =>
    subject.holder().holds({ place: level, privilege: 'USE SCHEMA' }),
  );
  return entersOne ? [] : [{ place, privilege: 'USE SCHEMA' }];
}
