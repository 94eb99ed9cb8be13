import type { z } from 'zod';
import type { Attribute, Details } from '@/lib/commands/details';
import type { Command, CommandOf } from '@/lib/commands/schema';
import type { Securable } from '@/lib/evaluator/facts';
import type { Kind } from '@/lib/evaluator/kinds';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { PageRules } from '../paging';

/** A JSON object of the API. A field that is undefined is left out. */
export type Fields = Record<string, unknown>;

/** An object that the viewer sees, with the details that it may read. */
export interface Seen {
  viewer: Viewer;
  object: Securable;
  details: Details;
}

/** The switches of a query that add to or take from each object. */
export interface Options {
  omit_columns?: boolean;
  omit_properties?: boolean;
  omit_username?: boolean;
  include_aliases?: boolean;
  include_shared_data?: boolean;
}

export type Creation = Partial<Omit<CommandOf<'create'>, 'type' | 'name' | 'sources'>>;

/** All that is particular to one collection. `collectionEndpoints` makes its list, create, get, update and delete. */
export interface Collection {
  path: string;
  listKey: string;
  /** They share a namespace. The first is the one created, unless `create` says otherwise. */
  kinds: readonly [Kind, ...Kind[]];
  paging?: PageRules;
  /** What BROWSE alone shows is left out unless the query has `include_browse`. */
  browsable?: true;
  /** Can be listed without naming a catalog and schema. */
  listsAnywhere?: true;
  /** The field that holds the object's id. */
  idField?: string;
  /** The object's fields, where a body wraps or renames them. */
  unwrap?(body: Fields, call: { creating: boolean; updateMask?: string }): unknown;
  /** Reads a create's body. The name, comment, owner and isolation are read for every kind. */
  create?: z.ZodType<Creation>;
  /** The commands for an update's body, besides those for the fields that every kind has. */
  update?(body: Fields, seen: Seen): Command[];
  /** Fields that access does not depend on, and that are kept only to be read back. */
  attributes?: Record<string, z.ZodType<Attribute | null>>;
  /** Fields that an update may repeat and not change. */
  fixed?: readonly string[];
  /** Fields that would promise something that Grantline does not enforce. */
  refused?: readonly string[];
  /** Its own fields, over those that every kind has. */
  show?(seen: Seen, options: Options): Fields;
  /** The reply, where it names the common fields differently. */
  rename?(fields: Fields): Fields;
}
