import { hash as digest } from 'node:crypto';
import type { FactType } from '@/lib/evaluator/facts';
import type { ChangeRow } from '../db';
import { FACT_TABLES, FACT_TYPES } from '../fact-tables';
import { logRecords } from '../log/records';
import { pagesOf, type Source } from '../pages';
import { LISTED_PROBLEMS, type Problems } from './problems';

const SHOWN_CHARACTERS = 300;
/** Below any id that a row could be given. */
const BEFORE_ALL = -(2 ** 31);

type Fact = Record<string, unknown> & { id: number };

/** The facts that the log leaves, each as a digest, so that memory does not grow with comments and columns. */
export class Replay {
  private readonly facts = new Map(FACT_TYPES.map((type) => [type as string, new Map<number, string>()]));

  constructor(private readonly problems: Problems) {}

  apply(change: ChangeRow): void {
    const { revisionId, position } = change;
    const parsed = parse(change);
    const facts = this.facts.get(change.type);
    if (!parsed || !facts) return this.problems.add(`Change ${position} of revision ${revisionId} cannot be read.`);
    const { type, id, before, after } = parsed;
    if (facts.get(id) !== (before && digestOf(type, before))) {
      this.problems.add(`Revision ${revisionId} does not begin from ${nameOf(type, id)} as the log had left it.`);
    }
    if (after) facts.set(id, digestOf(type, after));
    else facts.delete(id);
  }

  /** Gives the number of rows. */
  async compareWithRows(source: Source): Promise<number> {
    const differences: { type: FactType; id: number; row?: Fact }[] = [];
    let [rows, unlisted] = [0, 0];
    const differs = (type: FactType, id: number, row?: Fact): unknown =>
      differences.length < LISTED_PROBLEMS ? differences.push({ type, id, row }) : unlisted++;
    for (const [type, facts] of this.facts as Map<FactType, Map<number, string>>) {
      const { name, columns } = FACT_TABLES[type];
      for await (const page of pagesOf<Fact>(source, {
        table: name,
        columns: Object.keys(columns),
        after: [BEFORE_ALL],
      })) {
        rows += page.length;
        for (const row of page) {
          if (facts.get(row.id) !== digestOf(type, row)) differs(type, row.id, row);
          facts.delete(row.id);
        }
      }
      for (const id of facts.keys()) differs(type, id);
    }
    const logged = await lastLogged(source, new Set(differences.map(({ type, id }) => nameOf(type, id))));
    for (const { type, id, row } of differences) {
      const name = nameOf(type, id);
      const inLog = logged.get(name) ?? 'the log never had it';
      this.problems.add(`${name} ${row ? `is ${shown(type, row)}` : 'has no row'}, but ${inLog}.`);
    }
    this.problems.count += unlisted;
    return rows;
  }
}

/** A second reading of the log, to word what it last said of the few facts that differ. */
async function lastLogged(source: Source, names: ReadonlySet<string>): Promise<Map<string, string>> {
  const said = new Map<string, string>();
  if (names.size === 0) return said;
  for await (const record of logRecords(source, 1)) {
    for (const change of Array.isArray(record) ? record : []) {
      const parsed = parse(change);
      if (!parsed || !names.has(nameOf(parsed.type, parsed.id))) continue;
      const { type, id, after } = parsed;
      said.set(
        nameOf(type, id),
        `revision ${change.revisionId} ${after ? `left ${shown(type, after)}` : 'removed it'}`,
      );
    }
  }
  return said;
}

function parse(change: ChangeRow): { type: FactType; id: number; before?: Fact; after?: Fact } | null {
  try {
    const [before, after] = [change.before, change.after].map((text) =>
      text ? (JSON.parse(text) as Fact) : undefined,
    );
    const { id } = (after ?? before) as Fact;
    return Object.hasOwn(FACT_TABLES, change.type) ? { type: change.type as FactType, id, before, after } : null;
  } catch {
    return null;
  }
}

const COLUMNS = new Map(FACT_TYPES.map((type) => [type, Object.entries<string>(FACT_TABLES[type].columns)]));

function valuesOf(type: FactType, fact: Fact): unknown[] {
  return (COLUMNS.get(type) ?? []).map(([column, kind]) => (kind === 'boolean' ? Boolean(fact[column]) : fact[column]));
}

function digestOf(type: FactType, fact: Fact): string {
  return digest('sha256', JSON.stringify(valuesOf(type, fact)), 'base64');
}

function nameOf(type: FactType, id: number): string {
  return `${FACT_TABLES[type].name} ${id}`;
}

function shown(type: FactType, fact: Fact): string {
  const values = valuesOf(type, fact);
  const text = JSON.stringify(
    Object.fromEntries((COLUMNS.get(type) ?? []).map(([column], index) => [column, values[index]])),
  );
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}
