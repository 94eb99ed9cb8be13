import type { Command } from '@/lib/commands/schema';
import type { ErrorCode, Position } from '@/lib/evaluator/errors';
import { PRINCIPAL_KINDS } from '@/lib/evaluator/facts';
import { KINDS } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';

/** Something that a body reads, writes or calls. */
export type SourceRef = Extract<Command, { type: 'redefine' }>['sources'][number];

/** What `SHOW` lists, and the kind word that names each. */
export const LISTINGS: Readonly<Record<string, string>> = Object.fromEntries(
  [...KINDS.filter((kind) => kind !== 'METASTORE'), 'CREDENTIAL', ...PRINCIPAL_KINDS, 'WORKSPACE'].map((word) => [
    word.endsWith('DATA') ? word : `${word}S`,
    word,
  ]),
);

export interface Equality {
  column: string;
  value: string;
}

/** Names are dotted and unquoted, as in commands, but may still be short. */
export type Statement =
  | { type: 'change'; commands: Command[] }
  | { type: 'use'; kind: 'CATALOG' | 'SCHEMA'; name: string }
  | { type: 'widget'; name: string; value: string }
  | { type: 'show'; listing: string; within?: string; like?: string }
  | { type: 'showGrants'; object: ObjectRef; principal?: string }
  | { type: 'showRecipientGrants'; recipient: string }
  | { type: 'describe'; object: ObjectRef; extended?: true }
  /** No `columns` is `*`. */
  | { type: 'select'; catalog?: string; view: string; columns?: string[]; where: Equality[]; limit?: number }
  /** Skipped, but a later `CREATE TABLE ... AS` may read through it. */
  | { type: 'temporaryView'; name: string; definition: string; sources: SourceRef[] }
  /** `what` is made of keywords alone, never of the script's own text. */
  | { type: 'skipped'; what: string; why?: string }
  /** Well formed, and wrong in any state. It fails in its turn, so that a syntax error further on outranks it. */
  | { type: 'refused'; code: ErrorCode; message: string };

export type StatementOf<Type extends Statement['type']> = Extract<Statement, { type: Type }>;

export interface LocatedStatement {
  statement: Statement;
  position: Required<Position>;
}

export function change(...commands: Command[]): Statement {
  return { type: 'change', commands };
}
