import type { Caveat } from './caveats';
import { METASTORE_ID, type Gap, type Securable } from './facts';
import { awaitsFirstSync } from './mirror';
import { inWords, levelsOf, refOf } from './names';
import type { State } from './state/state';
import { minuteOf } from './words';

const ANYWHERE = {
  STALE: 'Some of the metastore could not be read in the last sync, so this may be out of date.',
  INCOMPLETE: "The sync's credential may see only part of the metastore, so this may be incomplete.",
  UNEVALUATED: 'Tag-based policies grant or deny access in some of the metastore, and they are not evaluated.',
};

/** A gap in words. `name` is its object's, which whoever hears this must see. */
export function gapInWords({ securableId, part, cause, since }: Gap, name: string): string {
  if (cause === 'UNENFORCED') {
    return 'Upstream is an open-source Unity Catalog with authorization off. It keeps no grants and lets anyone who reaches it do anything, whatever is shown here.';
  }
  if (part === 'WITHIN') return ANYWHERE[cause];
  if (part === 'FILTERS') return `A tag-based row filter or column mask on ${name} may hide part of the data.`;
  if (part === 'RULES' && securableId !== METASTORE_ID)
    return `Databricks runs ${name} itself, and any rules of its own there are not evaluated.`;
  if (part === 'RULES') {
    return "Upstream is an open-source Unity Catalog. Answers follow Databricks' rules, and it enforces its own, which differ.";
  }
  if (cause === 'UNEVALUATED')
    return `A tag-based policy on ${name} may grant or deny access, and it is not evaluated.`;
  if (part === 'OBJECT' && securableId === METASTORE_ID) {
    if (since === 0) return 'No sync has succeeded yet, so this may differ from the connected metastore.';
    return `No sync has succeeded since ${minuteOf(since)}, so this may be out of date.`;
  }
  const what = {
    OBJECT: name,
    PRINCIPALS: 'the principals and their groups',
    CHILDREN: `what is in ${name}`,
    GRANTS: `the grants on ${name}`,
    BINDINGS: `the workspace bindings of ${name}`,
    POLICIES: `the tag-based policies on ${name}`,
  }[part];
  if (cause === 'INCOMPLETE') return `The sync's credential may not see all of ${what}, so this may be incomplete.`;
  return since === 0
    ? `No sync has yet been able to read ${what}, so this may be incomplete.`
    : `No sync has been able to read ${what} since ${minuteOf(since)}, so this may be out of date.`;
}

function caveatOf(state: State, gap: Gap): Caveat {
  const name = inWords(refOf(state, state.securable(gap.securableId)));
  return { code: gap.part === 'FILTERS' ? 'FILTERED' : gap.cause, message: gapInWords(gap, name) };
}

function gapsAt(state: State, securableId: number): Gap[] {
  return state.gapsAt.at(securableId).sort((a, b) => a.id - b.id);
}

/** Without a privilege, those that bear on any. */
function gapsOver(state: State, object: Securable, privilege: string | undefined): Gap[] {
  const bears = ({ part, securableId }: Gap): boolean => {
    if (part === 'CHILDREN' || part === 'WITHIN') return false;
    if (part === 'FILTERS') return privilege === 'SELECT';
    // Nothing else that is granted on the metastore passes down.
    const isAbove = part === 'GRANTS' && securableId === METASTORE_ID && object.id !== METASTORE_ID;
    return !isAbove || privilege === undefined || privilege === 'READ METADATA';
  };
  return [METASTORE_ID, ...levelsOf(state, object).map(({ id }) => id)].flatMap((id) =>
    gapsAt(state, id).filter(bears),
  );
}

/** For an answer about one object. It names only that and its containers, which its full name does anyway. */
export function caveatsOfMirrorAt(state: State, object: Securable, privilege?: string): Caveat[] {
  if (!state.upstream && !awaitsFirstSync(state)) return [];
  const gaps = gapsOver(state, object, privilege);
  const caveats = gaps.map((gap) => caveatOf(state, gap));
  const told = new Set(gaps.map(({ id }) => id));
  const causes = new Set<Gap['cause']>();
  const reached = new Set(privilege === undefined ? [] : [object.id]);
  for (const id of reached) {
    for (const gap of gapsOver(state, state.securable(id), '')) if (!told.has(gap.id)) causes.add(gap.cause);
    for (const { targetId } of state.sourcesOf.at(id)) if (targetId !== null) reached.add(targetId);
  }
  const message = "This also rests on its owner's access to its sources, which is not fully known.";
  return [...caveats, ...[...causes].slice(0, 1).map((cause) => ({ code: cause, message }))];
}

/** For a listing of what a container holds. */
export function caveatsOfMirrorIn(state: State, container: Securable): Caveat[] {
  const unseen = gapsOver(state, container, undefined).filter(({ part }) => part === 'OBJECT');
  const unlisted = gapsAt(state, container.id).filter(({ part }) => part === 'CHILDREN');
  return [...unseen, ...unlisted].map((gap) => caveatOf(state, gap));
}

/** For an answer that ranges over all objects. It names none. */
export function caveatsOfMirror(state: State): Caveat[] {
  const caveats = gapsAt(state, METASTORE_ID)
    .filter(({ part }) => part !== 'FILTERS')
    .map((gap) => caveatOf(state, /^(CHILDREN|GRANTS|POLICIES)$/.test(gap.part) ? { ...gap, part: 'WITHIN' } : gap));
  return [...new Map(caveats.map((caveat) => [caveat.message, caveat])).values()];
}

/** What holds for every answer alike. */
export function caveatsOfWholeMirror(state: State): Caveat[] {
  return gapsAt(state, METASTORE_ID)
    .filter(({ part, cause }) => part === 'OBJECT' || cause === 'UNENFORCED')
    .map((gap) => caveatOf(state, gap));
}
