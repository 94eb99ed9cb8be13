import type { Column, Pair } from '@/lib/commands/details';
import type { Command } from '@/lib/commands/schema';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { Former } from './former';
import { Overtaken, type Undoing } from './undoing';

interface Annotations {
  comment?: string;
  tags?: Pair[];
}

/** Undoes the changes to the descriptions of the objects that stayed, each by the command that makes such a change. */
export async function restoreDetails(undoing: Undoing, formers: readonly Former[]): Promise<void> {
  for (const former of formers) {
    const { id, sections, sources, was, is, isReplaced } = former;
    if (undoing.removedIds.has(id) || (sections.length === 0 && !sources)) continue;
    const object = undoing.ref(id);
    const commands: Command[] = [
      ...annotating({ object }, was, is),
      ...(was.versions ?? []).flatMap((version, index) =>
        annotating({ object, version: version.version }, version, is.versions?.[index] ?? {}),
      ),
      ...(was.versions ?? []).flatMap(({ version, dropped }, index): Command[] =>
        dropped === is.versions?.[index]?.dropped ? [] : [{ type: 'setVersion', object, version, present: !dropped }],
      ),
      ...differences(was.aliases, is.aliases).map(([{ alias, version }, present]): Command => ({
        type: 'setAlias',
        object,
        alias,
        version: present ? version : null,
      })),
      ...differences(was.notebooks, is.notebooks).map(([notebook, present]): Command => ({
        type: 'setNotebook',
        object,
        notebook,
        present,
      })),
      ...differences(was.allowlist, is.allowlist).map(([entry, present]): Command => ({
        type: 'setAllowlistEntry',
        entry,
        present,
      })),
    ];
    if (sections.includes('policy')) commands.push({ type: 'setPolicy', object, policy: was.policy ?? null });
    if (sections.includes('attributes')) {
      const removed = Object.fromEntries(Object.keys(is.attributes ?? {}).map((key) => [key, null]));
      commands.push({ type: 'setAttributes', object, attributes: { ...removed, ...was.attributes } });
    }
    for (const command of commands) await undoing.run(command);
    if (isReplaced) continue;
    if (sections.includes('properties'))
      await undoing.run({ type: 'setProperties', object, properties: was.properties ?? [] });
    if (was.rowFilter !== is.rowFilter)
      await undoing.run({ type: 'setRowFilter', object, filter: was.rowFilter ?? null });
    if (sections.includes('columns')) await restoreColumns(undoing, former, object);
    if (sections.includes('definition') || sources) await restoreQuery(undoing, former, object);
  }
}

/** Each item that only one list has, and whether that is the first. */
function differences<Item>(was: readonly Item[] = [], is: readonly Item[] = []): [Item, boolean][] {
  const onlyIn = (items: readonly Item[], others: readonly Item[]): Item[] => {
    const known = new Set(others.map((item) => JSON.stringify(item)));
    return items.filter((item) => !known.has(JSON.stringify(item)));
  };
  return [
    ...onlyIn(is, was).map((item): [Item, boolean] => [item, false]),
    ...onlyIn(was, is).map((item): [Item, boolean] => [item, true]),
  ];
}

function annotating(
  part: { object: ObjectRef; column?: string; version?: number },
  was: Annotations,
  is: Annotations,
): Command[] {
  const commands: Command[] = [];
  if (was.comment !== is.comment) commands.push({ type: 'comment', ...part, text: was.comment ?? null });
  const tags = differences(was.tags, is.tags).flatMap(([tag, present]) => (present ? [tag] : []));
  const keys = (is.tags ?? []).map(({ key }) => key).filter((key) => !was.tags?.some((tag) => tag.key === key));
  if (keys.length > 0) commands.push({ type: 'unsetTags', ...part, keys });
  if (tags.length > 0) commands.push({ type: 'setTags', ...part, tags });
  return commands;
}

async function restoreColumns(undoing: Undoing, { id, was, is }: Former, object: ObjectRef): Promise<void> {
  const [old, present] = [was.columns ?? [], is.columns ?? []];
  const byName = (columns: Column[]): Map<string, Column> => new Map(columns.map((column) => [column.name, column]));
  const [oldByName, presentByName] = [byName(old), byName(present)];
  // A column in the place of one that is gone was renamed.
  const renamedAt = (index: number): Column | undefined =>
    old.length === present.length
      ? present.slice(index, index + 1).find(({ name }) => !oldByName.has(name))
      : undefined;
  const pairs = old.map((column, index) => [column, presentByName.get(column.name) ?? renamedAt(index)] as const);

  const kept = new Set(pairs.map(([, now]) => now));
  const extra = present.filter((column) => !kept.has(column)).map(({ name }) => name);
  if (extra.length > 0) await undoing.run({ type: 'dropColumns', object, columns: extra });
  for (const [column, now] of pairs) {
    const { name, type, mask } = column;
    if (!now) {
      await undoing.run({ type: 'addColumns', object, columns: [{ name, type, mask }] });
    } else if (now.name !== name || now.type !== type || now.mask !== mask) {
      const masking = now.mask === mask ? undefined : (mask ?? null);
      await undoing.run({
        type: 'alterColumn',
        object,
        column: now.name,
        renameTo: name,
        dataType: type,
        mask: masking,
      });
    }
    for (const command of annotating({ object, column: name }, column, now ?? {})) await undoing.run(command);
  }
  // By now they differ in their order at most. No command sets that, so it takes the right to alter one.
  const { columns = [] } = await undoing.draft.details(id);
  const moved = columns.find(({ name }, index) => name !== old[index]?.name);
  if (moved) await undoing.run({ type: 'alterColumn', object, column: moved.name });
  await undoing.draft.setDetail(id, 'columns', old);
}

async function restoreQuery(undoing: Undoing, { id, was, sources }: Former, object: ObjectRef): Promise<void> {
  const { definition = (await undoing.draft.details(id)).definition ?? '' } = was;
  const named = (sources ?? undoing.state.sourcesOf.at(id)).map(({ privilege, targetId, id: sourceId }) => {
    if (targetId === null) throw new Overtaken(id, { id: sourceId });
    return { privilege, name: undoing.ref(targetId).name };
  });
  await undoing.run({ type: 'redefine', object, definition, sources: named });
}
