import type { Command } from '@/lib/commands/schema';
import type { ErrorCode, Position } from '@/lib/evaluator/errors';
import type { ObjectRef } from '@/lib/evaluator/names';

/** Something that a body reads, writes or calls. */
export type SourceRef = Extract<Command, { type: 'redefine' }>['sources'][number];

/** What `SHOW` lists, and the kind word that names each. */
export const LISTINGS = {
  CATALOGS: 'CATALOG',
  SCHEMAS: 'SCHEMA',
  TABLES: 'TABLE',
  VIEWS: 'VIEW',
  VOLUMES: 'VOLUME',
  FUNCTIONS: 'FUNCTION',
  PROCEDURES: 'PROCEDURE',
  MODELS: 'MODEL',
  CONNECTIONS: 'CONNECTION',
  CREDENTIALS: 'CREDENTIAL',
  'STORAGE CREDENTIALS': 'STORAGE CREDENTIAL',
  'SERVICE CREDENTIALS': 'SERVICE CREDENTIAL',
  'EXTERNAL LOCATIONS': 'EXTERNAL LOCATION',
  'EXTERNAL METADATA': 'EXTERNAL METADATA',
  SHARES: 'SHARE',
  RECIPIENTS: 'RECIPIENT',
  PROVIDERS: 'PROVIDER',
  'CLEAN ROOMS': 'CLEAN ROOM',
  USERS: 'USER',
  GROUPS: 'GROUP',
  'SERVICE PRINCIPALS': 'SERVICE PRINCIPAL',
  WORKSPACES: 'WORKSPACE',
} as const;
export type Listing = keyof typeof LISTINGS;

export interface Equality {
  column: string;
  value: string;
}

/** Names are dotted and unquoted, as in commands, but may still be short. */
export type Statement =
  | { type: 'change'; commands: Command[] }
  | { type: 'use'; kind: 'CATALOG' | 'SCHEMA'; name: string }
  | { type: 'widget'; name: string; value: string }
  | { type: 'show'; listing: Listing; within?: string; like?: string }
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
