import { GrantlineError, isGrantlineError, type Position } from '@/lib/evaluator/errors';
import type { Column } from '../details';

export interface Origin {
  file: string;
  line: number;
}

/** An object as a file names it. */
export interface Named {
  /** As in SQL, so TABLE may be a view; or a kind that we do not know. */
  kind: string;
  /** Full, dotted and unquoted, as `validName` stores each part. For the metastore, what the file calls it. */
  name: string;
}

/** On a share the grantee is a recipient. */
export interface GrantRow extends Origin, Named {
  type: 'grant';
  grantee: string;
  privilege: string;
}

/** Without a member, it says only that the group's members are all listed. */
export interface MemberRow extends Origin {
  type: 'member';
  group: string;
  member: string | null;
}

/** What it leaves out stays as it is. */
export interface ObjectRow extends Origin, Named {
  type: 'object';
  subtype?: string;
  owner?: string;
  comment?: string;
  columns?: Column[];
}

/** Something that a file says is so. Every kind of table is read into these. */
export type FactRow = GrantRow | MemberRow | ObjectRow;

/** A refusal with the name of the file that caused it. Any other error is a bug, and stays as it is. */
export function inFile(error: unknown, file: string, position?: Position): unknown {
  if (!isGrantlineError(error)) return error;
  return new GrantlineError(error.code, `${file}: ${error.message}`, error.position ?? position);
}
