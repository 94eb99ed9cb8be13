import { basename } from 'node:path';
import { previewOf, type DetailRequest } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import { importFacts } from '@/lib/commands/import/import-facts';
import { Meter, type MeterOptions } from '@/lib/commands/import/meter';
import { prune, type PruneScope } from '@/lib/commands/import/prune';
import type { FactRow } from '@/lib/commands/import/rows';
import type { WriteOptions } from '@/lib/commands/metastore';
import { enforce, refusalToImport } from '@/lib/evaluator/authority';
import { listInWords } from '@/lib/evaluator/words';
import { read, write, type Caller } from '@/lib/gate/gate';
import type { ParameterValues } from '@/lib/sql/parse';
import { readFiles, type InputFile, type ReadFile } from './read-files';
import { sampleOf, type ImportReport, type Summary } from './report';
import { runScriptFile } from './scripts';
import { summaryOf } from './summary';

export interface ImportOptions extends Pick<WriteOptions, 'dryRun' | 'expectRevision'>, MeterOptions {
  params?: ParameterValues;
  /** Also removes what the files lack, this far. */
  prune?: PruneScope;
  /** Asks for the impact on effective access, with this part of its detail. */
  impact?: DetailRequest;
}

/** For a door to ask before it takes in large files. The import asks again. */
export function requireImporter(caller: Caller): Promise<void> {
  return read(caller, ({ viewer }) => enforce(refusalToImport(viewer)));
}

/** Imports the files as one change set, or none of them. */
export async function importFiles(
  caller: Caller,
  inputs: readonly InputFile[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const { params, signal, impact, dryRun, expectRevision } = options;
  const meter = new Meter(options);
  const files = await readFiles(inputs, { params, meter, signal });
  const reason = `Imported ${listInWords(files.map(({ name }) => basename(name)))}${options.prune ? ', and removed what was missing' : ''}`;
  const { result, revision } = await write(
    caller,
    async (draft) => {
      const skipped = sampleOf(await plan(draft, files, meter, options.prune));
      meter.begin('comparing');
      const summary = await summaryOf(draft, meter);
      const report = { skipped, ...summary, ...(impact && { impact: await previewOf(draft, impact) }) };
      if (!dryRun) meter.begin('saving', rowsToSave(summary));
      return report;
    },
    {
      dryRun,
      expectRevision,
      reason,
      onRowsSaved(count) {
        signal?.throwIfAborted();
        meter.advance(count);
      },
    },
  );
  const described = files.map(({ name, titles, count, unit }) => ({ name, title: listInWords(titles), count, unit }));
  return { revision, files: described, ...result };
}

/** Files take effect in their order, and tables that stand together as one. Gives what was skipped. */
async function plan(draft: Draft, files: readonly ReadFile[], meter: Meter, scope?: PruneScope): Promise<string[]> {
  enforce(refusalToImport(draft.viewer()));
  const steps = files.reduce((sum, file) => sum + ('rows' in file ? file.rows : file.statements).length, 0);
  meter.begin('planning', scope ? 2 * steps : steps);
  const skipped = files.map((file) => file.skipped ?? []);
  const stated: FactRow[][] = [];
  let tables: FactRow[][] = [];
  for (const [index, file] of files.entries()) {
    if ('rows' in file) {
      tables.push(file.rows);
      stated.push(file.rows);
      if ('rows' in (files[index + 1] ?? {})) continue;
      await importFacts(draft, joined(tables), meter);
      tables = [];
    } else {
      const outcome = await runScriptFile(draft, file.name, file, meter);
      stated.push(outcome.stated);
      skipped.push(outcome.skipped);
    }
  }
  if (scope) await prune(draft, joined(stated), scope, meter);
  return skipped.flat();
}

/** About: each change is a fact and a line of the log, and a new object has a word or two to be found by. */
function rowsToSave({ changeCount, objects }: Summary): number {
  return 2 * (changeCount + objects.added.total);
}

/** Many times faster than `flat`. */
function joined(lists: readonly FactRow[][]): FactRow[] {
  return ([] as FactRow[]).concat(...lists);
}
