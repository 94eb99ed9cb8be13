import { enforce, refusalToRename } from '@/lib/evaluator/authority';
import { fail, failAbout } from '@/lib/evaluator/errors';
import { METASTORE_ID } from '@/lib/evaluator/facts';
import { fullName, validName } from '@/lib/evaluator/names';
import { restoreLostSources } from './definitions';
import type { Draft } from './draft';
import type { CommandOf } from './schema';
import { nameHolder } from './securables';

export function rename(draft: Draft, command: CommandOf<'rename'>): void {
  const { state } = draft;
  const viewer = draft.viewer();
  const object = viewer.find(command.object);
  enforce(refusalToRename(viewer, object));
  if (object.id === METASTORE_ID) fail('INVALID', 'The metastore cannot be renamed.');

  const parts = command.to.toLowerCase().split('.');
  const name = object.parentId === METASTORE_ID ? command.to : (parts.pop() as string);
  if (object.parentId !== METASTORE_ID && parts.length > 0) {
    const parent = fullName(state, state.securable(object.parentId));
    if (!`.${parent}`.endsWith(`.${parts.join('.')}`))
      fail('INVALID', `A rename cannot move an object out of ${parent}.`);
  }
  const holder = nameHolder(state, object.parentId, object.kind, name);
  if (holder && holder.id !== object.id) failAbout(object.kind, 'ALREADY_EXISTS', `The name '${name}' is taken.`);
  restoreLostSources(draft, draft.edit('securable', object, { name: validName(name) }));
}
