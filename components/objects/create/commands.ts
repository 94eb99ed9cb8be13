import type { Column } from '@/lib/commands/details';
import type { Command, CommandOf } from '@/lib/commands/schema';
import { ACCOUNT_USERS } from '@/lib/evaluator/facts';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { CreatableKind, FormField, Variant } from './forms';

export interface ColumnRow {
  name: string;
  type: string;
  comment: string;
}

export interface Answers {
  /** By the field's id. What another variant asked for is kept, and not sent. */
  texts: Readonly<Record<string, string | undefined>>;
  columns: readonly ColumnRow[];
  browse: boolean;
}

/** Undefined for an empty one. */
export function answerTo(field: FormField, { texts }: Answers): string | undefined {
  return texts[field.id]?.trim() || (field.control === 'choice' ? field.options[0] : undefined);
}

export function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}

/** Without the rows that were left empty. */
export function columnsOf(rows: readonly ColumnRow[]): Column[] {
  return rows
    .map(({ name, type, comment }) => ({ name: name.trim(), type: type.trim(), comment: comment.trim() || undefined }))
    .filter(({ name }) => name);
}

export function fullNameIn(container: ObjectRef, name: string): string {
  return (container.kind === 'METASTORE' ? name : `${container.name}.${name}`).toLowerCase();
}

function definitionOf(kind: CreatableKind, { parameters = '', returns, body }: Answers['texts']): string | undefined {
  if (kind === 'FUNCTION') return `(${parameters}) RETURNS ${returns}\nRETURN ${body}`;
  return kind === 'PROCEDURE' ? `(${parameters}) AS BEGIN\n${body}\nEND` : body;
}

/** One change set. The server reads a definition's sources from its text. */
export function createCommands(
  container: ObjectRef,
  kind: CreatableKind,
  variant: Variant,
  answers: Answers,
): Command[] {
  const { fields, subtype } = variant;
  const asks = (control: FormField['control']): boolean => fields.some((field) => field.control === control);
  const given = Object.fromEntries(fields.map((field) => [field.id, answerTo(field, answers)]));
  const { path, credential, connection, provider, share, authorizedPaths } = given;
  const name = fullNameIn(container, answers.texts.name?.trim() ?? '');

  const create: CommandOf<'create'> = {
    type: 'create',
    kind,
    name,
    subtype,
    comment: answers.texts.comment?.trim() || undefined,
    columns: asks('columns') ? columnsOf(answers.columns) : undefined,
    definition: definitionOf(kind, given),
    path,
    credential,
    connection,
    authorizedPaths: authorizedPaths ? linesOf(authorizedPaths) : undefined,
    share: provider && share ? { provider, name: share } : undefined,
    properties: fields.flatMap(({ id, property }) => (property && given[id] ? { key: id, value: given[id] } : [])),
  };
  if (!asks('browse') || !answers.browse) return [create];
  return [create, { type: 'grant', object: { kind, name }, privileges: ['BROWSE'], grantee: ACCOUNT_USERS }];
}
