import { decodeDetails, type Pair } from '@/lib/commands/details';
import type { Change } from '@/lib/evaluator/facts';
import type { BulkWriter } from '../bulk';
import { wordsOf, type SearchField } from './words';

interface FieldText {
  securableId: number;
  field: SearchField;
  text: string;
}

export function hasWords({ type, before, after }: Change): boolean {
  return type === 'detail' || (type === 'securable' && before?.name !== after?.name);
}

/** Takes the changes that have words, by the sides that they have. */
export async function saveSearchWords(
  writer: BulkWriter,
  { before, after }: Record<'before' | 'after', Change[]>,
): Promise<void> {
  await writer.delete('SearchWord', ['securableId', 'field'], textsOf(before, 'before'));
  await writer.insert('SearchWord', ['securableId', 'word', 'field'], wordRows(textsOf(after, 'after')));
}

function* wordRows(texts: Iterable<FieldText>): Generator<{ securableId: number; word: string; field: SearchField }> {
  for (const { securableId, field, text } of texts)
    for (const word of wordsOf(text)) yield { securableId, word, field };
}

function* textsOf(changes: readonly Change[], side: 'before' | 'after'): Generator<FieldText> {
  for (const change of changes) {
    if (change.type === 'securable') {
      const securable = change[side];
      if (securable) yield { securableId: securable.id, field: 'name', text: securable.name };
    } else if (change.type === 'detail') {
      const detail = change[side];
      if (!detail) continue;
      const { securableId } = detail;
      const { comment, tags, columns } = decodeDetails([detail]);
      if (comment) yield { securableId, field: 'comment', text: comment };
      if (tags) yield { securableId, field: 'tag', text: tagText(tags) };
      if (!columns) continue;
      yield { securableId, field: 'column', text: columns.map((column) => column.name).join(' ') };
      yield { securableId, field: 'columnComment', text: columns.map((column) => column.comment ?? '').join(' ') };
      yield { securableId, field: 'columnTag', text: tagText(columns.flatMap((column) => column.tags ?? [])) };
    }
  }
}

function tagText(tags: readonly Pair[]): string {
  return tags.map(({ key, value }) => `${key} ${value}`).join(' ');
}
