import { enforce, refusalToAlter } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { Draft } from './draft';
import type { CommandOf } from './schema';
import { requireKind } from './securables';

export function noSuchVersion(version: number): never {
  return fail('NOT_FOUND', `There is no version ${version} that you can see.`);
}

function openModel(draft: Draft, ref: ObjectRef): number {
  const viewer = draft.viewer();
  const object = viewer.find(ref);
  enforce(refusalToAlter(viewer, object));
  requireKind(draft.state, object, ['MODEL'], 'Changing versions');
  return object.id;
}

/** A dropped version takes its aliases with it. */
export async function setVersion(draft: Draft, { object, version, present }: CommandOf<'setVersion'>): Promise<void> {
  const id = openModel(draft, object);
  const { versions = [], aliases = [] } = await draft.details(id);
  const found = versions.find((each) => each.version === version && (present || !each.dropped));
  if (!found) noSuchVersion(version);
  found.dropped = present ? undefined : true;
  await draft.setDetail(id, 'versions', versions);
  const kept = aliases.filter((each) => present || each.version !== version);
  await draft.setDetail(id, 'aliases', kept);
}

/** Aliases are kept in lower case. */
export async function setAlias(draft: Draft, command: CommandOf<'setAlias'>): Promise<void> {
  const id = openModel(draft, command.object);
  const { version } = command;
  const alias = command.alias.toLowerCase();
  const { versions = [], aliases = [] } = await draft.details(id);
  const kept = aliases.filter((each) => each.alias !== alias);
  if (version !== null) {
    if (!versions.some((each) => each.version === version && !each.dropped)) noSuchVersion(version);
    if (!/^[\w-]{1,255}$/.test(alias))
      fail('INVALID', 'An alias has 1 to 255 letters, digits, hyphens and underscores.');
    kept.push({ alias, version });
  }
  kept.sort((a, b) => compareText(a.alias, b.alias));
  await draft.setDetail(id, 'aliases', kept);
}
