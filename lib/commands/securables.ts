import { fail } from '@/lib/evaluator/errors';
import type { Link, LinkKind, Securable } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import { inWords, refOf } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Draft } from './draft';

type Essentials = Pick<Securable, 'kind' | 'parentId' | 'name' | 'ownerId'>;

/** Adds an object without asking who may. */
export function addSecurable(draft: Draft, fields: Essentials & Partial<Omit<Securable, 'id'>>): Securable {
  const {
    kind,
    parentId,
    name,
    ownerId,
    isolated = false,
    path = null,
    sourcesUnknown = false,
    filtered = false,
  } = fields;
  const { subtype = rulesOf(kind).subtypes?.[0] ?? null } = fields;
  return draft.add('securable', { kind, subtype, parentId, name, ownerId, isolated, path, sourcesUnknown, filtered });
}

export function addDefaultSchema(draft: Draft, catalog: Securable): Securable {
  return addSecurable(draft, { kind: 'SCHEMA', parentId: catalog.id, name: 'default', ownerId: catalog.ownerId });
}

/** What already has this name among an object's would-be siblings. */
export function nameHolder(state: State, parentId: number, kind: string, name: string): Securable | undefined {
  return state.children.get(parentId)?.named(rulesOf(kind).namespace, name.toLowerCase());
}

export function requireKind(state: State, object: Securable, kinds: readonly string[], what: string): void {
  if (!kinds.includes(object.kind))
    fail('NOT_APPLICABLE', `${what} does not apply to ${inWords(refOf(state, object))}.`);
}

export function findLink(state: State, kind: LinkKind, fromId: number, toId: number): Link | undefined {
  const fewer =
    state.linksFrom.count(fromId) < state.linksTo.count(toId) ? state.linksFrom.at(fromId) : state.linksTo.at(toId);
  return fewer.find((link) => link.kind === kind && link.fromId === fromId && link.toId === toId);
}

export function setLink(draft: Draft, kind: LinkKind, fromId: number, toId: number, present: boolean): void {
  const link = findLink(draft.state, kind, fromId, toId);
  if (present && !link) draft.add('link', { kind, fromId, toId });
  if (!present && link) draft.remove('link', [link]);
}
