import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import type { Meter } from '@/lib/commands/import/meter';
import { inFile, type FactRow } from '@/lib/commands/import/rows';
import { impliedKind } from '@/lib/commands/principals';
import { fail } from '@/lib/evaluator/errors';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { parseInput } from '@/lib/input';
import type { Table } from '../tables/read-table';
import { isRecord } from './record';

const text = storableText(2048).trim().nullish();
const id = z.union([z.string().trim(), z.int().transform(String)]).nullish();

/** SCIM's attribute names are not case-sensitive. */
function anyCase<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const spellings = new Map(Object.keys(shape).map((key) => [key.toLowerCase(), key]));
  const respelled = (value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, field]) => [spellings.get(key.toLowerCase()) ?? '', field]))
      : value;
  return z.preprocess(respelled, z.object(shape));
}

const referenceSchema = anyCase({ value: id, display: text, type: text, $ref: text });
const resourceSchema = anyCase({
  id,
  userName: text,
  applicationId: text,
  displayName: text,
  schemas: z.array(z.string()).nullish(),
  active: z.union([z.boolean(), z.stringbool()]).nullish(),
  members: z.array(z.unknown()).nullish(),
  groups: z.array(z.unknown()).nullish(),
});
const listSchema = anyCase({ Resources: z.array(z.unknown()).nullish(), totalResults: z.coerce.number().nullish() });
type Resource = z.output<typeof resourceSchema>;
type Reference = z.output<typeof referenceSchema>;

interface Entry {
  kind: PrincipalKind;
  name: string;
  resource: Resource;
  /** The file, and the place in it. */
  place: string;
}

const KINDS_BY_TYPE: ReadonlyMap<string, PrincipalKind> = new Map([
  ['user', 'USER'],
  ['group', 'GROUP'],
  ['serviceprincipal', 'SERVICE PRINCIPAL'],
]);

/** A list response, or what Databricks' command line prints: its resources alone, or one of them. */
export function isScim(json: unknown): boolean {
  const first: unknown = Array.isArray(json) ? (json[0] ?? { schemas: [] }) : json;
  return (
    isRecord(first) &&
    Object.keys(first).some((key) => /^(schemas|Resources|totalResults|userName|applicationId|displayName)$/i.test(key))
  );
}

/** The SCIM lists of one import. A group gives its members by id, and their names may be in any of the lists. */
export class ScimLists {
  private readonly byId = new Map<string, Entry[]>();
  private readonly tables: [Table, Entry[]][] = [];

  constructor(private readonly meter: Meter) {}

  /** The table has its rows once `resolve` has run. */
  async add(file: string, json: unknown): Promise<Table> {
    const entries: Entry[] = [];
    let place = file;
    try {
      const { Resources, totalResults } = Array.isArray(json) ? { Resources: json } : parseInput(listSchema, json);
      await this.meter.each(Resources ?? (typeof totalResults !== 'number' ? [json] : []), (each) => {
        place = `${file}, resource ${entries.length + 1}`;
        const resource = parseInput(resourceSchema, each);
        const entry = { ...identityOf(resource), resource, place };
        entries.push(entry);
        if (resource.id) memo(this.byId, resource.id, () => []).push(entry);
      });
      const table: Table = { titles: ['SCIM list'], count: entries.length, unit: 'resource', rows: [] };
      if (totalResults && totalResults > entries.length)
        table.skipped = [
          `${file}: It has ${entries.length} of its list's ${totalResults} resources. Import every page.`,
        ];
      this.tables.push([table, entries]);
      return table;
    } catch (error) {
      throw inFile(error, place);
    }
  }

  async resolve(): Promise<void> {
    for (const [{ rows }, entries] of this.tables) {
      for (const entry of entries) {
        await this.addFacts(entry, rows).catch((error: unknown) => {
          throw inFile(error, entry.place);
        });
        await this.meter.pause();
      }
    }
  }

  private async addFacts({ kind, name, resource, place: file }: Entry, rows: FactRow[]): Promise<void> {
    rows.push({ type: 'principal', file, kind, name, active: resource.active ?? true });
    // A listing may leave the members out, which is not to say that there are none.
    if (resource.members) rows.push({ type: 'member', file, group: name, member: null });
    await this.meter.each(resource.members ?? [], (each) => {
      const reference = parseInput(referenceSchema, each);
      rows.push({ type: 'member', file, group: name, member: this.nameOf(reference, kindOf(reference)) });
    });
    for (const each of resource.groups ?? []) {
      const reference = parseInput(referenceSchema, each);
      if (reference.type?.toLowerCase() === 'indirect') continue;
      rows.push({ type: 'member', file, group: this.nameOf(reference, 'GROUP'), member: name, partial: true });
    }
  }

  private nameOf({ value, display }: Reference, kind: PrincipalKind | undefined): string {
    const [found, ...others] = this.byId.get(value ?? '')?.filter((entry) => !kind || entry.kind === kind) ?? [];
    if (others.some(({ name }) => name !== found?.name)) fail('INVALID', `Several principals have the id '${value}'.`);
    if (found) return found.name;
    // A person's display name, taken for a group, would hide who really has access.
    if (display && (kind ? impliedKind(display) === kind : impliedKind(display) !== 'GROUP')) return display;
    return fail(
      'INVALID',
      `No list says who ${display ? `'${display}' ` : ''}with the id '${value}' is. Import the lists of Users, ServicePrincipals and Groups together.`,
    );
  }
}

function identityOf({
  userName,
  applicationId,
  displayName,
  schemas,
  active,
  members,
}: Resource): Pick<Entry, 'kind' | 'name'> {
  if (applicationId) return { kind: 'SERVICE PRINCIPAL', name: applicationId };
  if (userName) return { kind: 'USER', name: userName };
  const isPerson =
    schemas?.some((schema) => /:(User|ServicePrincipal)$/i.test(schema)) ?? (typeof active === 'boolean' && !members);
  if (displayName && !isPerson) return { kind: 'GROUP', name: displayName };
  return fail('INVALID', 'A user needs a userName, a service principal an applicationId, and a group a displayName.');
}

function kindOf({ type, $ref }: Reference): PrincipalKind | undefined {
  const word = /(\w+)s\/[^/]+$/.exec($ref ?? '')?.[1] ?? type ?? '';
  return KINDS_BY_TYPE.get(word.toLowerCase());
}
