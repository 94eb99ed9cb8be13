import { decodeDetails } from '@/lib/commands/details';
import type { Metastore } from '@/lib/commands/metastore';
import { isLive } from '@/lib/evaluator/holding';

/**
 * Everything that an answer can rest on, as sorted lines. Objects go by their ids, which a revert keeps; principals and
 * governed tags by name, and all else by what it says.
 */
export function factsOf(metastore: Metastore): Promise<string[]> {
  return metastore.read(async (state) => {
    const tags = state.governedTags.values();
    const named = (id) => state.principals.get(id)?.name ?? tags.find((tag) => tag.id === id)?.key ?? id;
    const line = ({ id, requestId, ...fact }) =>
      JSON.stringify(
        Object.entries(fact)
          .map(([field, value]) => [field, field.endsWith('Id') ? named(value) : value])
          .sort(),
      );
    const objects = state.securables.values();
    const indexed = [state.groupsOf, state.bindingsOf, state.sourcesOf, state.linksFrom];
    const facts = [
      ...state.principals.values(),
      ...tags,
      ...objects.map((object) => ({ ...object, keptId: object.id })),
      ...objects
        .flatMap(({ id }) => state.grantsOn(id))
        .filter((grant) => isLive(grant, { state, now: metastore.now() })),
      ...indexed.flatMap((index) => index.entries().flatMap(([, group]) => group)),
      ...(await metastore.readDetails(objects.map(({ id }) => id))).map((row) => {
        const content = decodeDetails([row])[row.section];
        return { ...row, value: row.section === 'tags' ? content.map((tag) => JSON.stringify(tag)).sort() : content };
      }),
    ];
    return [...new Set(facts.map(line))].sort();
  });
}
