import { enforce, refusalToAlter } from '@/lib/evaluator/authority';
import { fail, failAbout } from '@/lib/evaluator/errors';
import { METASTORE_ID, type Securable } from '@/lib/evaluator/facts';
import { fullName, inWords, refOf } from '@/lib/evaluator/names';
import { objectsAtOrUnder } from '@/lib/evaluator/paths';
import { subtreeOf } from '@/lib/evaluator/place';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import { Pacer } from '@/lib/pacer';
import type { Draft } from './draft';
import type { CommandOf } from './schema';

export async function drop(draft: Draft, command: CommandOf<'drop'>): Promise<void> {
  const viewer = draft.viewer();
  const object = command.ifExists ? viewer.tryFind(command.object) : viewer.find(command.object);
  if (!object) return;
  enforce(refusalToAlter(viewer, object));
  if (object.id === METASTORE_ID) fail('INVALID', 'The metastore cannot be dropped.');
  if (!command.cascade && !isEmpty(draft.state, object)) {
    failAbout(
      object.kind,
      'NOT_EMPTY',
      `The ${inWords(refOf(draft.state, object))} is not empty. Drop it with CASCADE to drop all in it too.`,
    );
  }
  await removeSecurable(draft, object);
}

function isEmpty(state: State, object: Securable): boolean {
  const isEmptyDefault = (child: Securable): boolean =>
    child.kind === 'SCHEMA' && child.name === 'default' && isEmpty(state, child);
  return state.childrenOf(object.id).every(isEmptyDefault);
}

/** Another object that keeps one from being dropped. */
interface Use {
  by: Securable;
  how: 'is built on it' | 'shares it' | 'lies on its path';
}

function* usesOf(state: State, object: Securable): Generator<Use> {
  for (const link of state.linksTo.at(object.id)) {
    const by = state.securable(link.fromId);
    if (link.kind === 'BUILT ON') yield { by, how: 'is built on it' };
    if (link.kind === 'ASSET' && by.kind === 'SHARE') yield { by, how: 'shares it' };
  }
  if (object.kind !== 'EXTERNAL LOCATION' || object.path === null) return;
  for (const by of objectsAtOrUnder(state, object.path)) if (by.id !== object.id) yield { by, how: 'lies on its path' };
}

/** It names only what the actor sees. */
function refuseIfUsed(draft: Draft, object: Securable): void {
  const { state } = draft;
  const refuse = (by: string, { how }: Use): never =>
    fail('IN_USE', `The ${inWords(refOf(state, object))} cannot be dropped: ${by} ${how}.`);
  let viewer: Viewer | undefined;
  let hidden: Use | undefined;
  for (const use of usesOf(state, object)) {
    if ((viewer ??= draft.viewer()).sees(use.by)) refuse(inWords(refOf(state, use.by)), use);
    hidden ??= use;
  }
  if (hidden) refuse('something that you cannot see', hidden);
}

/** Removes an object and all in it, unless one is in use, without asking who may. */
export async function removeSecurable(draft: Draft, root: Securable): Promise<void> {
  const doomed = [...subtreeOf(draft.state, root)];
  for (const object of doomed) refuseIfUsed(draft, object);
  await eraseSecurables(draft, doomed);
}

/** Removes whole subtrees, given containers first, and every fact about them. */
export async function eraseSecurables(draft: Draft, doomed: readonly Securable[]): Promise<void> {
  const { state } = draft;
  const pacer = new Pacer();
  await draft.removeDetails(doomed.map(({ id }) => id));
  // Children first, so that each still has its full name when it goes.
  for (const object of doomed.toReversed()) {
    if (pacer.isDue) await pacer.pause();
    draft.remove('source', state.sourcesOf.at(object.id));
    for (const source of state.sourcesAt.at(object.id)) {
      draft.edit('source', source, { targetId: null, lostName: fullName(state, object) });
    }
    draft.remove('grant', [...state.grantsOn(object.id), ...state.grantsTo.at(object.id)].reverse());
    draft.remove('binding', state.bindingsOf.at(object.id));
    draft.remove('link', state.linksFrom.at(object.id));
    draft.remove('link', state.linksTo.at(object.id));
    draft.remove('securable', [object]);
  }
}
