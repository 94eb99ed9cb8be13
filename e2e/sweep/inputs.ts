import { ASKER, LEAVER, type Target } from './world';

export interface JsonSchema {
  properties?: Record<string, JsonSchema>;
  required?: string[];
  enum?: unknown[];
}

export interface Ref {
  kind: string;
  name: string;
}

export function objectsOf({ prefix: p }: Target) {
  const schema = `${p}cat.${p}schema`;
  return {
    catalog: { kind: 'CATALOG', name: `${p}cat` },
    schema: { kind: 'SCHEMA', name: schema },
    table: { kind: 'TABLE', name: `${schema}.${p}table` },
    view: { kind: 'VIEW', name: `${schema}.${p}view` },
    external: { kind: 'TABLE', name: `${schema}.${p}external` },
  };
}

/** A value that means something, for each field that the console and the API know by name. */
export function fieldsFor(route: string, target: Target, object: Ref): Record<string, unknown> {
  const privilege = object.kind === 'CATALOG' ? 'USE CATALOG' : 'SELECT';
  const { reviewId, requestId, driftId = 1, changeId = reviewId } = target;
  const id = /review/i.test(route) ? reviewId : /drift/.test(route) ? driftId : requestId;
  return {
    ...object,
    id,
    ids: [id],
    parent: object,
    privilege,
    privileges: [privilege],
    questions: [{ ...object, privilege, principal: ASKER }],
    principal: 'job',
    principalName: /leaver/.test(route) ? LEAVER : 'staff',
    other: ASKER,
    q: target.prefix,
    revision: target.revision,
    fromRevision: 1,
    change: changeId,
    action: 'retry',
    everyMinutes: 0,
    grantId: target.grantId,
    grantIds: [target.grantId],
    key: target.findingKey,
    reason: 'Because',
    text: 'A remark',
    due: '2999-01-01',
    dryRun: true,
    csv: true,
  };
}

/** The least that a schema takes; that with every field that we know; and each choice that it offers, with and without the optional object. */
export function inputsFor({ properties = {}, required = [] }: JsonSchema, known: Record<string, unknown>) {
  const fields = Object.keys(properties);
  // Where there is no kind, a name is a principal's.
  const values =
    'kind' in properties && !properties.kind.enum ? known : { ...known, kind: undefined, name: known.principalName };
  const fill = (wanted: string[]) =>
    Object.fromEntries(
      wanted.map((field) => [
        field,
        values[field] ?? (required.includes(field) ? properties[field].enum?.[0] : undefined),
      ]),
    );
  const least = fill([
    ...required,
    ...(required.includes('kind') ? ['name'] : []),
    ...fields.filter((field) => field === 'fromRevision'),
  ]);
  const aimed = { ...least, ...fill(fields.filter((field) => ['kind', 'name', 'principal'].includes(field))) };
  const isAimed = known.kind !== 'CATALOG';
  const choices = fields.flatMap((field) =>
    (properties[field].enum ?? []).map((value) => ({ ...(isAimed ? aimed : least), [field]: value })),
  );
  return [least, aimed, fill(fields), ...choices];
}
