import { setLink } from '@/lib/commands/securables';
import type { Link } from '@/lib/evaluator/facts';
import { spareName } from './directory';
import type { Undoing } from './undoing';

/** Shares go before everything else, and foundations after it in this order, so that nothing goes while in use. */
const FOUNDATIONS = ['EXTERNAL LOCATION', 'CONNECTION', 'STORAGE CREDENTIAL', 'SERVICE CREDENTIAL', 'PROVIDER'];

export async function dropCreatedObjects(undoing: Undoing): Promise<void> {
  for (const link of undoing.added('link')) {
    if (undoing.survives(link.fromId)) await runLinkCommand(undoing, link, false);
  }
  const rank = (kind: string): number => (kind === 'SHARE' ? -2 : FOUNDATIONS.indexOf(kind));
  const roots = undoing.added('securable').filter(({ parentId }) => !undoing.addedIds.has(parentId));
  for (const { id } of roots.sort((a, b) => rank(a.kind) - rank(b.kind))) {
    await undoing.run({ type: 'drop', object: undoing.ref(id), cascade: true });
  }
}

/** By way of a spare name, since two objects may have traded theirs. */
export async function restoreNames(undoing: Undoing): Promise<void> {
  for (const nameFor of [spareName, ({ name }: { name: string }) => name]) {
    for (const { before, after } of undoing.edited('securable')) {
      if (before.name === after.name) continue;
      await undoing.run({ type: 'rename', object: undoing.ref(before.id), to: nameFor(before) });
    }
  }
}

export async function restoreLinks(undoing: Undoing): Promise<void> {
  for (const link of undoing.removed('link')) {
    const { kind, fromId, toId } = link;
    if (kind === 'ASSIGN' || kind === 'BUILT ON' || undoing.isOrphaned(fromId, toId)) continue;
    if (undoing.survives(fromId, toId)) await runLinkCommand(undoing, link, true);
    // Part of the dropped object, which the metastore admin has just brought back.
    else setLink(undoing.draft, kind, fromId, toId, true);
  }
}

async function runLinkCommand(undoing: Undoing, { kind, fromId, toId }: Link, present: boolean): Promise<void> {
  if (kind === 'ASSIGN' || kind === 'BUILT ON') return;
  const [object, other] = [undoing.ref(fromId), undoing.ref(toId)];
  await undoing.run(
    kind === 'ASSET'
      ? { type: 'setAsset', object, asset: other, present }
      : { type: 'setLineage', object, direction: kind, other, present },
  );
}
