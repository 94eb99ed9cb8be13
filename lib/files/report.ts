import type { Preview } from '@/lib/access/preview';

export const SAMPLE_SIZE = 20;

export interface Sample<Item> {
  total: number;
  items: Item[];
}

/** An object or a principal, and what the change says of it. */
export interface Entry {
  kind: string;
  name: string;
  note: string;
}

/** Something that an import takes away. */
export interface Loss extends Entry {
  what: 'object' | 'principal' | 'membership' | 'grant' | 'ownership' | 'active account';
}

export const SECTIONS = ['objects', 'principals', 'memberships', 'grants'] as const;
/** Losses first, since they matter most. */
export const EFFECTS = ['removed', 'changed', 'added'] as const;
export type Section = Record<(typeof EFFECTS)[number], Sample<Entry>>;

/** What a plan would change, and what in it deserves a second look. */
export interface Summary extends Record<(typeof SECTIONS)[number], Section> {
  /** All changes, those to columns, comments, workspaces and the like included. */
  changeCount: number;
  /** Every one, and not a sample. */
  losses: Loss[];
  /** It is the first import to name the catalog `main`. */
  removesDefaults: boolean;
  unrecognisedPrivileges: Sample<string>;
  unrecognisedKinds: Sample<string>;
  /** Known privileges on kinds that do not take them. */
  inapplicable: Sample<string>;
  /** Sets of principals or objects, at least one of them new, whose names a reader could take for the same. */
  lookAlikes: Sample<string>;
  /** In the whole metastore, as the plan leaves it. */
  groupsWithUnknownMembers: Sample<string>;
}

export interface ImportReport extends Summary {
  /** The head afterwards. Give a preview's as `expectRevision`, to import just what it showed. */
  revision: number;
  files: { name: string; title: string; count: number; unit: 'row' | 'resource' | 'statement' }[];
  /** The statements, sheets and pages that were left out, each with its file. */
  skipped: Sample<string>;
  /** Who would gain and lose effective access, when that was asked for. */
  impact?: Preview;
}

export function sampleOf<Item>(all: Iterable<Item>): Sample<Item> {
  const items = [...all];
  return { total: items.length, items: items.slice(0, SAMPLE_SIZE) };
}
