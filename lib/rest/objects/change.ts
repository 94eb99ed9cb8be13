import { z } from 'zod';
import { text } from '@/lib/commands/details';
import type { Draft } from '@/lib/commands/draft';
import { runCommand, runCommands } from '@/lib/commands/run';
import type { Command } from '@/lib/commands/schema';
import { withSources } from '@/lib/definitions/with-sources';
import { fail } from '@/lib/evaluator/errors';
import type { Securable } from '@/lib/evaluator/facts';
import { KIND_RULES } from '@/lib/evaluator/kinds';
import { lookUp, refOf } from '@/lib/evaluator/names';
import { normalPath } from '@/lib/evaluator/paths';
import { parseInput } from '@/lib/input';
import type { Collection, Fields } from './collection';
import { optionalText, refuseFields } from './fields';
import { fieldsOf, findIn, seenBy } from './show';

const part = text.min(1).regex(/^[^.]*$/, 'A name has one part, with no period');
const NAMES = {
  METASTORE: z.object({ name: part }),
  CATALOG: z.object({ catalog_name: part, name: part }),
  SCHEMA: z.object({ catalog_name: part, schema_name: part, name: part }),
};

const commonFields = z.object({
  new_name: optionalText,
  comment: text.optional(),
  owner: optionalText,
  isolation_mode: z.enum(['OPEN', 'ISOLATED', 'ISOLATION_MODE_OPEN', 'ISOLATION_MODE_ISOLATED']).optional(),
});

/** The id of what it made. */
export async function createObject(collection: Collection, draft: Draft, body: Fields): Promise<number> {
  refuseFields(body, collection.refused);
  const name = Object.values(parseInput(NAMES[KIND_RULES[collection.kinds[0]].parent ?? 'METASTORE'], body)).join('.');
  const { comment, owner, isolation_mode } = parseInput(commonFields, body);
  const { kind = collection.kinds[0], ...own } = collection.create ? parseInput(collection.create, body) : {};
  await runCommand(draft, withSources({ type: 'create', kind, name, comment, ...own }));

  const object = lookUp(draft.state, { kind, name }) as Securable;
  await applyInOrder(draft, object, attributeCommands(collection, draft, object, body), { owner, isolation_mode });
  return object.id;
}

export async function updateObject(collection: Collection, draft: Draft, name: string, body: Fields): Promise<number> {
  refuseFields(body, collection.refused);
  const { comment, ...common } = parseInput(commonFields, body);
  const viewer = draft.viewer();
  const object = findIn(collection, viewer, name);
  const seen = seenBy(viewer, object, await draft.details(object.id));

  const shown = fieldsOf(collection, seen, {});
  const moved = collection.fixed?.find((field) => !repeats(body[field], shown[field]));
  if (moved)
    fail('INVALID', `'${moved}' cannot be changed. Delete the ${object.kind.toLowerCase()} and create it anew.`);

  const edits = [...attributeCommands(collection, draft, object, body), ...(collection.update?.(body, seen) ?? [])];
  if (comment !== undefined) edits.push({ type: 'comment', object: refOf(draft.state, object), text: comment });
  await applyInOrder(draft, object, edits, common);
  return object.id;
}

/** Whether all that a client sent is what it would read. */
function repeats(given: unknown, shown: unknown): boolean {
  if (given === undefined || given === null || given === '' || given === shown) return true;
  if (typeof given === 'string') return normalPath(given) === shown;
  if (typeof given !== 'object') return false;
  return Object.entries(given).every(([key, value]) => repeats(value, (shown as Fields | undefined)?.[key]));
}

function attributeCommands(collection: Collection, draft: Draft, object: Securable, body: Fields): Command[] {
  const given = Object.entries(collection.attributes ?? {}).filter(([field]) => body[field] !== undefined);
  if (given.length === 0) return [];
  const attributes = parseInput(z.object(Object.fromEntries(given)), body);
  return [{ type: 'setAttributes', object: refOf(draft.state, object), attributes }];
}

/** Opening comes first, and isolating and passing on come last, since each decides who may do the rest. */
async function applyInOrder(
  draft: Draft,
  object: Securable,
  edits: readonly Command[],
  { new_name, owner, isolation_mode }: Partial<z.output<typeof commonFields>>,
): Promise<void> {
  const before = refOf(draft.state, object);
  if (isolation_mode?.endsWith('OPEN'))
    await runCommand(draft, { type: 'setIsolation', object: before, isolated: false });
  await runCommands(draft, edits);
  if (new_name !== undefined && new_name.toLowerCase() !== object.name) {
    await runCommand(draft, { type: 'rename', object: before, to: new_name });
  }

  const ref = refOf(draft.state, draft.state.securable(object.id));
  const last: Command[] = [];
  if (isolation_mode?.endsWith('ISOLATED')) last.push({ type: 'setIsolation', object: ref, isolated: true });
  if (owner !== undefined) last.push({ type: 'setOwner', object: ref, owner });
  // Once it is isolated from the caller's workspace, only its bindings can be changed from there.
  const { workspace } = draft.context;
  const shutsOut = workspace && !draft.state.bindingsOf.at(object.id).some((each) => each.workspaceId === workspace.id);
  await runCommands(draft, shutsOut ? last.reverse() : last);
}
