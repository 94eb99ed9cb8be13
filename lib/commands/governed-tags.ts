import { enforce, refusalToAdminister, refusalToAssign } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { GovernedTag } from '@/lib/evaluator/facts';
import { requirePrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Pair } from './details';
import type { Draft } from './draft';
import type { CommandOf } from './schema';
import { setLink } from './securables';

export function allowedValuesOf(tag: GovernedTag): string[] {
  return JSON.parse(tag.allowedValues) as string[];
}

export function enforceAssign(viewer: Viewer, keys: readonly string[]): void {
  for (const key of keys) {
    const tag = viewer.state.governedTags.get(key);
    if (tag) enforce(refusalToAssign(viewer, tag));
  }
}

export function requireAllowedValue(state: State, { key, value }: Pair): void {
  const tag = state.governedTags.get(key);
  if (!tag) return;
  const allowed = allowedValuesOf(tag);
  if (allowed.length === 0 ? value === '' : allowed.includes(value)) return;
  const choices = allowed.length === 0 ? 'no value' : `one of these values: ${allowed.join(', ')}`;
  fail('INVALID', `The governed tag '${key}' takes ${choices}.`);
}

export function requireGovernedTag(state: State, key: string): GovernedTag {
  return state.governedTags.get(key) ?? fail('NOT_FOUND', `There is no governed tag '${key}'.`);
}

function encodeValues(values: readonly string[]): string {
  return JSON.stringify([...new Set(values)]);
}

function findForAdmin(draft: Draft, key: string): GovernedTag {
  const tag = requireGovernedTag(draft.state, key);
  enforce(refusalToAdminister(draft.viewer()));
  return tag;
}

export function createGovernedTag(draft: Draft, { key, values, ifNotExists }: CommandOf<'createGovernedTag'>): void {
  enforce(refusalToAdminister(draft.viewer()));
  if (!draft.state.governedTags.get(key)) draft.add('governedTag', { key, allowedValues: encodeValues(values) });
  else if (!ifNotExists) fail('ALREADY_EXISTS', `There is already a governed tag '${key}'.`);
}

export function setAllowedValues(draft: Draft, { key, values }: CommandOf<'setAllowedValues'>): void {
  draft.edit('governedTag', findForAdmin(draft, key), { allowedValues: encodeValues(values) });
}

export function dropGovernedTag(draft: Draft, { key }: CommandOf<'dropGovernedTag'>): void {
  const tag = findForAdmin(draft, key);
  draft.remove('link', draft.state.linksTo.at(tag.id));
  draft.remove('governedTag', [tag]);
}

export function setTagAssigner(draft: Draft, { key, principal, present }: CommandOf<'setTagAssigner'>): void {
  const tag = findForAdmin(draft, key);
  setLink(draft, 'ASSIGN', requirePrincipal(draft.state, principal).id, tag.id, present);
}
