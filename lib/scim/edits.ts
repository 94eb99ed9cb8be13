/** POST, PUT and PATCH, in each provider's dialect, read as one list of edits. */
import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import { parseInput } from '@/lib/input';
import { refuse } from './replies';
import { attributeKey, isObject, type Resource } from './types';

export interface Edit {
  op: 'add' | 'replace' | 'remove';
  /** As `attributeKey` gives it, such as `name.givenname`. */
  attribute: string;
  /** What stood between the brackets of `members[value eq "1"]`. */
  filter?: string;
  value?: unknown;
}

const MAX_OPERATIONS = 10_000;
const PATH = /^([^[\]]+)(?:\[(.+)\](\.[\w$]+)?)?$/s;

function withLowerCaseKeys(value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key.toLowerCase(), entry]));
}

const resourceBody = z.record(z.string(), z.unknown());
const operation = z.object({
  op: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['add', 'replace', 'remove'])),
  path: z.string().nullish(),
  value: z.unknown().optional(),
});
const patchBody = z.preprocess(
  withLowerCaseKeys,
  z.object({ operations: z.array(z.preprocess(withLowerCaseKeys, operation)).max(MAX_OPERATIONS) }),
);

function editsAt(op: Edit['op'], path: string, value: unknown): Edit[] {
  const [, top, filter, part = ''] = PATH.exec(path.trim()) ?? [];
  if (!top) refuse('invalidPath', `The path '${path}' cannot be read.`);
  const attribute = attributeKey(top + part);
  if (attribute !== 'name') return [{ op, attribute, filter, value }];
  const parts = op !== 'remove' && isObject(value) ? value : { givenName: null, familyName: null };
  return Object.entries(parts).flatMap(([key, entry]) => editsAt(op, `name.${key}`, entry));
}

function editsOfObject(op: Edit['op'], value: Resource): Edit[] {
  return Object.entries(value).flatMap(([path, entry]) => editsAt(op, path, entry));
}

export function editsOfPatch(body: unknown): Edit[] {
  return parseInput(patchBody, body).operations.flatMap(({ op, path, value }) => {
    if (path) return editsAt(op, path, value);
    if (op !== 'remove' && isObject(value)) return editsOfObject(op, value);
    return refuse('noTarget', 'An operation without a path must add or replace, and have an object as its value.');
  });
}

/** Null says nothing here: some providers send it for all that they do not know. */
export function editsOfPost(body: unknown): Edit[] {
  return editsOfObject('add', parseInput(resourceBody, body)).filter(({ value }) => value !== null);
}

/**
 * What a PUT leaves out is cleared, but for `active` and `roles`: a provider that knows nothing of them must not
 * reactivate anyone or unseat an admin. `groups` is read-only, and Okta sends it empty.
 */
export function editsOfPut(kind: PrincipalKind, body: unknown): Edit[] {
  const given = editsOfPost(body)
    .filter(({ attribute }) => attribute !== 'groups')
    .filter(({ attribute, value }) => attribute !== 'roles' || !Array.isArray(value) || value.length > 0)
    .map((edit): Edit => ({ ...edit, op: 'replace' }));
  const optional = kind === 'GROUP' ? ['members'] : ['displayname', 'name.givenname', 'name.familyname'];
  const omitted = ['externalid', ...optional].filter((key) => !given.some(({ attribute }) => attribute === key));
  return [...omitted.map((attribute): Edit => ({ op: 'remove', attribute })), ...given];
}

/** Databricks' own clients wrap a single value as `[{ "value": ... }]`. */
function unwrapped(value: unknown): unknown {
  const [only] = Array.isArray(value) && value.length === 1 ? (value as unknown[]) : [value];
  return isObject(only) ? only.value : only;
}

const text = z.preprocess(unwrapped, storableText(255));
const flag = z.preprocess(unwrapped, z.union([z.boolean(), z.stringbool({ truthy: ['true'], falsy: ['false'] })]));
const entry = z.preprocess(
  (value) => unwrapped(withLowerCaseKeys(value)),
  z.union([z.string(), z.int().transform(String)]),
);
const entries = z.preprocess((value) => [value].flat(), z.array(entry));

/** An error names the attribute. */
function valueOf<Value>(schema: z.ZodType<Value>, { attribute, value }: Edit): Value {
  return parseInput(z.record(z.string(), schema), { [attribute]: value })[attribute] as Value;
}

function required(edit: Edit): Edit {
  return edit.op === 'remove' ? refuse('mutability', `'${edit.attribute}' cannot be removed.`) : edit;
}

export function requiredText(edit: Edit): string {
  return valueOf(text, required(edit));
}

export function optionalText(edit: Edit): string | null {
  return edit.op === 'remove' || edit.value === null ? null : valueOf(text, edit) || null;
}

export function flagOf(edit: Edit): boolean {
  return valueOf(flag, required(edit));
}

/** The `value` of each entry of a list, such as the ids of members. */
export function valuesOf(edit: Edit): string[] {
  return edit.value === null ? [] : valueOf(entries, edit);
}

export function deactivates(edits: readonly Edit[]): boolean {
  const last = edits.findLast(({ attribute }) => attribute === 'active');
  return flag.safeParse(last?.value).data === false;
}
