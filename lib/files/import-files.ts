import { basename } from 'node:path';
import { previewOf, type DetailRequest } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import { importFacts } from '@/lib/commands/import/import-facts';
import { ensurePrincipal } from '@/lib/commands/import/principals';
import { inFile } from '@/lib/commands/import/rows';
import type { WriteOptions } from '@/lib/commands/metastore';
import { enforce, refusalToImport } from '@/lib/evaluator/authority';
import { listInWords } from '@/lib/evaluator/words';
import { read, write, type Caller } from '@/lib/gate/gate';
import type { ParameterValues } from '@/lib/sql/parse';
import { skippedInWords } from '@/lib/sql/results';
import { runStatements } from '@/lib/sql/run';
import { readFiles, type InputFile, type ReadFile, type Script } from './read-files';
import { sampleOf, type ImportReport } from './report';
import { summaryOf } from './summary';
import type { Table } from './tables/read-table';

export interface ImportOptions extends WriteOptions {
  params?: ParameterValues;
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
  { params, impact, ...options }: ImportOptions = {},
): Promise<ImportReport> {
  const files = await readFiles(inputs, params);
  const reason = `Imported ${listInWords(files.map(({ name }) => basename(name)))}`;
  const { result, revision } = await write(
    caller,
    async (draft) => ({
      skipped: sampleOf(await plan(draft, files)),
      ...(await summaryOf(draft)),
      ...(impact && { impact: await previewOf(draft, impact) }),
    }),
    { ...options, reason },
  );
  return { revision, files: files.map(describeFile), ...result };
}

function describeFile({ name, title, ...content }: ReadFile): ImportReport['files'][number] {
  return 'rows' in content
    ? { name, title, count: content.rows.length, unit: 'row' }
    : { name, title, count: content.statements.length, unit: 'statement' };
}

/** Files take effect in their order, and tables that stand together as one. Gives what was skipped. */
async function plan(draft: Draft, files: readonly ReadFile[]): Promise<string[]> {
  enforce(refusalToImport(draft.viewer()));
  const skipped: string[][] = [];
  let tables: Table[] = [];
  for (const [index, file] of files.entries()) {
    if ('statements' in file) skipped.push(await runFile(draft, file));
    else tables.push(file);
    if (tables.length === 0 || 'rows' in (files[index + 1] ?? {})) continue;
    await importFacts(
      draft,
      tables.flatMap(({ rows }) => rows),
    );
    tables = [];
  }
  return skipped.flat();
}

/** A script is run as the importer. It was written for an account that has its principals, so those are made. */
async function runFile(draft: Draft, { name, statements }: Script & { name: string }): Promise<string[]> {
  try {
    const results = await runStatements(draft, statements, {
      rowLimit: 0,
      beforeCommand(command) {
        if (command.type === 'grant' && !command.recipient) ensurePrincipal(draft, command.grantee);
        if (command.type === 'setOwner') ensurePrincipal(draft, command.owner);
      },
    });
    return results.flatMap(({ line, skipped }) => (skipped ? `${name}, line ${line}: ${skippedInWords(skipped)}` : []));
  } catch (error) {
    throw inFile(error, name);
  }
}
