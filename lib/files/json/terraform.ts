import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import type { Meter } from '@/lib/commands/import/meter';
import { inFile, type FactRow, type Named } from '@/lib/commands/import/rows';
import { fail } from '@/lib/evaluator/errors';
import { parseInput } from '@/lib/input';
import type { Table } from '../tables/read-table';
import { keywordIn, storedName } from '../tables/table-kind';
import { isRecord } from './record';

/** The arguments that name a resource's object. Most are its kind in lower case. */
const OBJECT_ARGUMENTS = `metastore catalog schema table view materialized_view volume function model storage_credential
  credential external_location foreign_connection share recipient pipeline mcp_service model_service
  model_provider_service`.split(/\s+/);
const GRANT_TYPES = ['databricks_grant', 'databricks_grants'];
const NOT_KNOWN = 'is not known until the plan is applied. Apply it, and import the state.';

const identity = z.object({ address: z.string(), mode: z.string().optional(), type: z.string() });
const attributes = z.record(z.string(), z.unknown()).nullish();
const resourceSchema = identity.extend({ values: attributes });
type Resource = z.output<typeof resourceSchema>;

const moduleSchema = z.object({
  resources: z.array(z.unknown()).nullish(),
  child_modules: z.array(z.unknown()).nullish(),
});
const valuesSchema = z.object({ root_module: z.unknown().optional() }).nullish();
const changeSchema = identity.extend({ change: z.object({ actions: z.array(z.string()), before: attributes }) });
const showSchema = z.object({
  format_version: z.string().regex(/^[01]\./, 'Only versions 0 and 1 of the format can be read'),
  values: valuesSchema,
  planned_values: valuesSchema,
  resource_changes: z.array(z.unknown()).nullish(),
});

// A plan leaves out, or gives as null, what depends on a resource that is not made yet.
const known = {
  error: ({ input }: { input?: unknown }) =>
    input === null || input === undefined ? `This ${NOT_KNOWN.slice(0, -1)}` : undefined,
};
const name = z.string(known).pipe(storableText(2048).min(1));
const assignment = z.object({ principal: name, privileges: z.array(name, known) });
const assignments = z.object({ grant: z.array(assignment, known) });

export function isTerraform(json: unknown): boolean {
  return isRecord(json) && ('format_version' in json || 'terraform_version' in json);
}

/** The grants in what `terraform show -json` gives for a state, or for a plan as it would be once applied. */
export async function readTerraform(file: string, json: unknown, meter: Meter): Promise<Table> {
  const rows: FactRow[] = [];
  let count = 0;
  let place = file;
  const take = ({ address, mode, type, values }: Resource, keep: (row: FactRow) => boolean): boolean => {
    if (mode === 'data' || !GRANT_TYPES.includes(type)) return false;
    place = `${file}, ${address}`;
    for (const row of factsOf(type, values ?? {}, place)) if (keep(row)) rows.push(row);
    place = file;
    return true;
  };
  try {
    if (isRecord(json) && !('format_version' in json))
      fail('INVALID', "This is Terraform's own state file. Import what 'terraform show -json' gives for it.");
    const show = parseInput(showSchema, json);
    const modules = [(show.planned_values ?? show.values)?.root_module ?? {}];
    for (const each of modules) {
      const { resources, child_modules: children } = parseInput(moduleSchema, each);
      for (const child of children ?? []) modules.push(child ?? {});
      await meter.each(
        resources ?? [],
        (resource) => take(parseInput(resourceSchema, resource), () => true) && count++,
      );
    }
    // A resource that the plan destroys leaves none of the grants that it covered.
    await meter.each(show.resource_changes ?? [], (each) => {
      const { change, ...resource } = parseInput(changeSchema, each);
      if (change.actions.includes('delete'))
        take({ ...resource, values: change.before }, ({ type }) => type === 'cover');
    });
    return { titles: [show.planned_values ? 'Terraform plan' : 'Terraform state'], count, unit: 'resource', rows };
  } catch (error) {
    throw inFile(error, place);
  }
}

/** `databricks_grants` has all the grants on its object, and `databricks_grant` all those of its principal. */
function factsOf(type: string, values: Record<string, unknown>, file: string): FactRow[] {
  const { kind, name } = objectIn(values);
  const single = type === 'databricks_grant' ? parseInput(assignment, values) : undefined;
  // The provider has another argument for storage credentials.
  const likelyKind = kind === 'CREDENTIAL' ? 'SERVICE CREDENTIAL' : undefined;
  return [
    { type: 'cover', file, kind, name, grantee: single?.principal },
    ...(single ? [single] : parseInput(assignments, values).grant).flatMap(({ principal: grantee, privileges }) =>
      privileges.map((word): FactRow => {
        return { type: 'grant', file, kind, name, grantee, privilege: keywordIn(word, 'privileges'), likelyKind };
      }),
    ),
  ];
}

function objectIn(values: Record<string, unknown>): Named {
  const [argument, other] = OBJECT_ARGUMENTS.filter((each) => values[each]);
  if (!argument) return fail('INVALID', `Its object is of a kind that Grantline lacks, or ${NOT_KNOWN}`);
  if (other) fail('INVALID', `It has both ${argument} and ${other}, and can be on one object only.`);
  const kind = argument === 'foreign_connection' ? 'CONNECTION' : keywordIn(argument, 'type');
  const text = parseInput(name, values[argument]);
  return { kind, name: kind === 'METASTORE' ? text.toLowerCase() : storedName(text.split('.')) };
}
