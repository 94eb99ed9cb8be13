import { enforce, refusalToRedefine, refusalToUse } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Securable, Source } from '@/lib/evaluator/facts';
import { fullName, inWords, occupant, refOf } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Draft } from './draft';
import { longestWalk, MAX_LEVELS, MAX_LEVELS_IN_WORDS } from './nesting';
import type { CommandOf } from './schema';
import { requireKind } from './securables';

export interface FoundSource {
  privilege: Source['privilege'];
  target: Securable;
}

function namespaceOf(privilege: Source['privilege']): string {
  return privilege === 'EXECUTE' ? 'FUNCTION' : 'TABLE';
}

export function findSources(viewer: Viewer, named: CommandOf<'redefine'>['sources']): FoundSource[] {
  const found = new Map<string, FoundSource>();
  for (const { privilege, name, optional } of named) {
    const ref = { kind: namespaceOf(privilege), name };
    const target = optional ? viewer.tryFind(ref) : viewer.find(ref);
    if (target) found.set(`${privilege} ${target.id}`, { privilege, target });
  }
  return [...found.values()];
}

export function enforceSources(viewer: Viewer, sources: readonly FoundSource[]): void {
  for (const { privilege, target } of sources) enforce(refusalToUse(viewer, privilege, target));
}

export function recordSources(draft: Draft, object: Securable, sources: readonly FoundSource[]): void {
  const fresh = new Map(sources.map((found) => [`${found.privilege} ${found.target.id}`, found]));
  for (const source of draft.state.sourcesOf.at(object.id)) {
    if (!fresh.delete(`${source.privilege} ${source.targetId}`)) draft.remove('source', [source]);
  }
  for (const found of fresh.values()) {
    // It is gone only when it is the very object that this one replaces.
    if (!draft.state.securables.get(found.target.id)) reachesItself(draft.state, object);
    draft.add('source', {
      securableId: object.id,
      privilege: found.privilege,
      targetId: found.target.id,
      lostName: null,
    });
  }
  if (sources.length > 0) requireNestable(draft, object);
}

/** Gives each dropped source whose name this object, or something in it, has just taken. */
export function restoreLostSources(draft: Draft, object: Securable): void {
  const { state } = draft;
  const lost = state.children.get(object.id)
    ? state.lostSources.entries().flatMap(([, sources]) => sources)
    : [...state.lostSources.at(fullName(state, object))];
  const regained = new Set<Securable>();
  for (const source of lost) {
    const target = occupant(state, namespaceOf(source.privilege), source.lostName as string);
    if (!target) continue;
    draft.edit('source', source, { targetId: target.id, lostName: null });
    regained.add(target);
  }
  for (const target of regained) requireNestable(draft, target, object);
}

/** How many levels of sources lie below each object. Kept, or each new view of a chain would walk all those before it. */
const depthsIn = new WeakMap<Draft, Map<number, number>>();

/** After `object` has gained a source, or something has come to use it. */
function requireNestable(draft: Draft, object: Securable, changed = object): void {
  const { state } = draft;
  const sources = (id: number): number[] => state.sourcesOf.view(id).flatMap(({ targetId }) => targetId ?? []);
  const dependants = (id: number): number[] => state.sourcesAt.view(id).map(({ securableId }) => securableId);
  const depths = depthsIn.get(draft) ?? new Map<number, number>();
  depthsIn.set(draft, depths);
  depths.delete(object.id);
  if (state.sourcesAt.count(object.id) > 0) {
    refuseCycle(state, object, changed);
    depths.clear();
  }
  const above = longestWalk(object.id, dependants);
  const fits = (known?: Map<number, number>): boolean => above + longestWalk(object.id, sources, known) <= MAX_LEVELS;
  // A drop may have left a kept depth too great, so a refusal does not go by those.
  if (fits(depths) || fits()) return;
  fail(
    'INVALID',
    `With this change to ${inWords(refOf(state, changed))}, views and routines would be built on each other more than ${MAX_LEVELS_IN_WORDS} deep, which is the limit.`,
  );
}

function refuseCycle(state: State, object: Securable, changed: Securable): void {
  const reached = new Set([object.id]);
  for (const id of reached) {
    for (const { targetId } of state.sourcesOf.view(id)) {
      if (targetId === object.id) reachesItself(state, changed);
      if (targetId !== null) reached.add(targetId);
    }
  }
}

function reachesItself(state: State, changed: Securable): never {
  return fail('INVALID', `With this change to ${inWords(refOf(state, changed))}, a definition would reach itself.`);
}

export async function redefine(draft: Draft, command: CommandOf<'redefine'>): Promise<void> {
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  const sources = findSources(viewer, command.sources);
  enforce(refusalToRedefine(viewer, object));
  enforceSources(viewer, sources);
  requireKind(draft.state, object, ['VIEW', 'METRIC VIEW', 'MATERIALIZED VIEW'], 'Changing the query');
  recordSources(draft, draft.edit('securable', object, { sourcesUnknown: false }), sources);
  await draft.setDetail(object.id, 'definition', command.definition);
}
