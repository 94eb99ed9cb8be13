import { z } from 'zod';
import { PRINCIPAL_KINDS, SOURCE_PRIVILEGES } from '@/lib/evaluator/facts';
import { KINDS } from '@/lib/evaluator/kinds';
import { sqlSpelling } from '@/lib/evaluator/privileges';
import { allowlistEntry, attribute, columnInput, pairs, requestPolicy, storableText, text } from './details';

/** The rules for names are checked later, since a bad name ranks below a refusal. */
const name = storableText(2048);
const keyword = storableText(255).overwrite(sqlSpelling).min(1);
const allowedValues = z.array(storableText(255).min(1));
const definition = storableText(1_000_000);

/** `kind` as in SQL, so TABLE also finds a view. `name` is full, dotted and unquoted; empty for the metastore. */
export const objectRef = z.strictObject({ kind: keyword, name });

/** An `optional` source is a call by a short name: a built-in function unless the author sees one of that name. */
const sources = z.array(
  z.strictObject({ privilege: z.enum(SOURCE_PRIVILEGES), name, optional: z.boolean().optional() }),
);

function command<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict> {
  return z.strictObject({ type: z.literal(type), ...shape });
}

const grantFields = {
  object: objectRef,
  privileges: z.array(keyword).min(1),
  grantee: name,
  /** The grantee is a recipient and not a principal. */
  recipient: z.boolean().optional(),
};

/** Which part of an object is meant, when it is not the whole. */
const part = { column: name.optional(), version: z.int().optional() };

/** Every change that anyone can ask for, through any door. */
export const commandSchema = z.discriminatedUnion('type', [
  command('grant', { ...grantFields, until: z.int().optional() }),
  command('revoke', grantFields),
  command('removeGrant', { object: objectRef, grantId: z.int() }),
  command('setOwner', { object: objectRef, owner: name }),
  command('create', {
    kind: z.enum(KINDS),
    name,
    /** Derived where another field implies it: a `path` makes a table EXTERNAL, a `connection` a catalog FOREIGN. */
    subtype: keyword.optional(),
    ifNotExists: z.boolean().optional(),
    orReplace: z.boolean().optional(),
    comment: text.optional(),
    columns: z.array(columnInput).optional(),
    rowFilter: text.optional(),
    definition: definition.optional(),
    sources: sources.optional(),
    /** A location's URL, an external table's or volume's, or a catalog's or schema's managed location. */
    path: name.optional(),
    /** A storage credential for a location or table; a service credential for a connection. */
    credential: name.optional(),
    connection: name.optional(),
    authorizedPaths: z.array(name).optional(),
    share: z.strictObject({ provider: name, name }).optional(),
    /** Only descriptive keys are kept; see `descriptiveProperties`. */
    properties: pairs.optional(),
  }),
  command('drop', { object: objectRef, ifExists: z.boolean().optional(), cascade: z.boolean().optional() }),
  /** `to` is the object's own new name, or a full name under the same parent. */
  command('rename', { object: objectRef, to: name }),
  command('redefine', { object: objectRef, definition, sources }),
  command('comment', { object: objectRef, ...part, text: text.nullable() }),
  command('setTags', { object: objectRef, ...part, tags: pairs.min(1) }),
  command('unsetTags', { object: objectRef, ...part, keys: z.array(name).min(1) }),
  command('addColumns', { object: objectRef, columns: z.array(columnInput).min(1) }),
  command('dropColumns', { object: objectRef, columns: z.array(name).min(1), ifExists: z.boolean().optional() }),
  command('alterColumn', {
    object: objectRef,
    column: name,
    renameTo: columnInput.shape.name.optional(),
    dataType: text.optional(),
    mask: text.nullable().optional(),
  }),
  command('setRowFilter', { object: objectRef, filter: text.nullable() }),
  command('setPolicy', { object: objectRef, policy: requestPolicy.nullable() }),
  command('addVersion', { object: objectRef, comment: text.optional() }),
  /** Drops a version, or brings a dropped one back. */
  command('setVersion', { object: objectRef, version: z.int(), present: z.boolean() }),
  command('setAlias', { object: objectRef, alias: name, version: z.int().nullable() }),
  /** Replaces them all. Only descriptive keys are kept. */
  command('setProperties', { object: objectRef, properties: pairs }),
  /** Null removes one, and those not named stay. */
  command('setAttributes', { object: objectRef, attributes: z.record(storableText(255), attribute.nullable()) }),
  /** `object` is a share or a clean room. */
  command('setAsset', { object: objectRef, asset: objectRef, present: z.boolean() }),
  command('setNotebook', { object: objectRef, notebook: storableText(255).min(1), present: z.boolean() }),
  /** `object` is external metadata; `other` lies upstream or downstream of it. */
  command('setLineage', {
    object: objectRef,
    direction: z.enum(['UPSTREAM', 'DOWNSTREAM']),
    other: objectRef,
    present: z.boolean(),
  }),
  command('setAllowlistEntry', { entry: allowlistEntry, present: z.boolean() }),
  command('createGovernedTag', {
    key: storableText(255).min(1),
    values: allowedValues,
    ifNotExists: z.boolean().optional(),
  }),
  /** Tags that are already set keep their values. */
  command('setAllowedValues', { key: name, values: allowedValues }),
  command('dropGovernedTag', { key: name }),
  command('setTagAssigner', { key: name, principal: name, present: z.boolean() }),
  command('createWorkspace', { name, withCatalog: z.boolean().optional(), ifNotExists: z.boolean().optional() }),
  command('setIsolation', { object: objectRef, isolated: z.boolean() }),
  command('bind', { object: objectRef, workspace: name, readOnly: z.boolean().optional() }),
  command('unbind', { object: objectRef, workspace: name }),
  command('createPrincipal', { kind: z.enum(PRINCIPAL_KINDS), name, ifNotExists: z.boolean().optional() }),
  command('dropPrincipal', { kind: z.enum(PRINCIPAL_KINDS), name, ifExists: z.boolean().optional() }),
  command('renameGroup', { name, to: name }),
  command('renameUser', { name, to: name }),
  command('setMember', {
    group: name,
    member: name,
    /** When given, the member must be of this kind. */
    memberKind: z.enum(PRINCIPAL_KINDS).optional(),
    present: z.boolean(),
  }),
  command('setActive', { name, active: z.boolean() }),
  command('setAccountAdmin', { name, accountAdmin: z.boolean() }),
]);

export type Command = z.infer<typeof commandSchema>;
export type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;
