import { plainRef } from '@/components/data/hrefs';
import type { Pair } from '@/lib/commands/details';
import type { CommandOf } from '@/lib/commands/schema';
import type { Overview } from '@/lib/overview/overview';
import { inWords } from '@/lib/evaluator/names';

/** An object, or one of its columns or versions: whatever can have a comment and tags. */
export interface Part {
  target: Pick<CommandOf<'comment'>, 'object' | 'column' | 'version'>;
  title: string;
  comment?: string;
  tags?: Pair[];
}

/** A dialog's subject is a column's name or a version's number, or nothing for the object itself. */
export function partOf(overview: Overview, subject: string | null): Part | undefined {
  const object = plainRef(overview);
  const { columns, versions, comment, tags } = overview.details;
  if (subject === null) return { target: { object }, title: inWords(object), comment, tags };
  const column = columns?.find(({ name }) => name === subject);
  if (column) return { ...column, target: { object, column: column.name }, title: `column ${column.name}` };
  const version = versions?.find((each) => String(each.version) === subject);
  return version && { ...version, target: { object, version: version.version }, title: `version ${version.version}` };
}
