import { GrantlineError, isGrantlineError, type Position } from '@/lib/evaluator/errors';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import type { Column } from '../details';

export interface Origin {
  /** In a file without lines, also the place in it. */
  file: string;
  line?: number;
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
  /** Milliseconds since the epoch. */
  until?: number;
  /** Its file has all the grants on this object. */
  covers?: 'grants';
  /** The kind of credential to take when nothing else tells. */
  likelyKind?: string;
}

/** Its file has all the grants on this object, or all those of one grantee. It creates nothing. */
interface CoverRow extends Origin, Named {
  type: 'cover';
  grantee?: string;
}

/** Without a member, it says only that the group's members are all listed. */
export interface MemberRow extends Origin {
  type: 'member';
  group: string;
  member: string | null;
  /** The group may have members that no row lists. */
  partial?: true;
}

export interface PrincipalRow extends Origin {
  type: 'principal';
  kind: PrincipalKind;
  name: string;
  active: boolean;
}

/** What it leaves out stays as it is. */
export interface ObjectRow extends Origin, Named {
  type: 'object';
  subtype?: string;
  owner?: string;
  comment?: string;
  path?: string;
  columns?: Column[];
  /** Its file has all the grants on this object, or is a listing of such objects. */
  covers?: 'grants' | 'siblings';
}

/** One column of the table that it names. */
export interface ColumnRow extends Origin, Named {
  type: 'column';
  column: Column;
  position?: number;
}

export type RowOnObject = GrantRow | CoverRow | ObjectRow | ColumnRow;

/** Something that a file says is so. Every kind of table is read into these. */
export type FactRow = RowOnObject | MemberRow | PrincipalRow;

export function isOnObject(row: FactRow): row is RowOnObject {
  return row.type !== 'member' && row.type !== 'principal';
}

export function atRow(error: unknown, { file, line }: Origin): unknown {
  return inFile(error, file, line === undefined ? undefined : { line });
}

/** A refusal with the name of the file that caused it. Any other error is a bug, and stays as it is. */
export function inFile(error: unknown, file: string, position?: Position): unknown {
  if (!isGrantlineError(error)) return error;
  return new GrantlineError(error.code, `${file}: ${error.message}`, error.position ?? position);
}
