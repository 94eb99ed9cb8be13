import { readFile, stat } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import type { Progress } from '@/lib/commands/import/meter';
import type { PruneScope } from '@/lib/commands/import/prune';
import { fail } from '@/lib/evaluator/errors';
import type { ImportOptions } from '@/lib/files/import-files';
import { LIMIT_IN_WORDS, requireFewBytes } from '@/lib/files/limits';
import type { InputFile } from '@/lib/files/read-files';
import type { ImportReport } from '@/lib/files/report';
import { lossesInLines, progressInWords, reportInLines } from '@/lib/files/report-words';
import type { Caller } from '@/lib/gate/gate';
import { keepHeapModest } from '@/lib/heap';
import { withAuthor, type CallerOptions } from '../callers';
import { asOption, jsonOption } from '../options';
import { print } from '../output';
import { paramOption } from '../params';

interface Options extends CallerOptions {
  dryRun?: boolean;
  prune?: boolean;
  pruneCatalogs?: boolean;
  yes?: boolean;
  param?: Record<string, string>;
  json?: boolean;
}

const CLEAR_LINE = '\r\x1b[K';

export function importCommand(program: Command): void {
  program
    .command('import')
    .description('import exports from Databricks, Terraform or an identity provider; all of it is saved, or none')
    .argument('<file...>', `CSV, TSV, .xlsx, JSON and .sql files, each known by its content; up to ${LIMIT_IN_WORDS}`)
    .option('--dry-run', 'show what would change and who would gain or lose access, and save nothing')
    .option('--prune', 'also remove the grants and members that the files lack, on the objects and groups they list')
    .addOption(
      new Option(
        '--prune-catalogs',
        'the files are whole for each catalog that they name: remove what they lack anywhere in those',
      ).conflicts('prune'),
    )
    .option('--yes', 'with --prune or --prune-catalogs, save after listing the losses')
    .addOption(paramOption())
    .addOption(asOption())
    .addOption(jsonOption())
    .action(async (paths: string[], options: Options) => {
      keepHeapModest();
      const files = await filesAt(paths);
      await withAuthor(options, (caller) => importAndPrint(caller, files, options));
    });
}

async function importAndPrint(caller: Caller, files: readonly InputFile[], options: Options): Promise<void> {
  const { dryRun = false, param: params } = options;
  const prune: PruneScope | undefined = options.pruneCatalogs ? 'catalogs' : options.prune ? 'named' : undefined;
  const run = (more: ImportOptions): Promise<ImportReport> => watched(caller, files, { params, prune, ...more });

  if (!dryRun && !prune) return printReport(options, await run({}), false);
  const preview = await run({ dryRun: true, impact: options.yes && !dryRun ? undefined : {} });
  if (dryRun) return printReport(options, preview, true);
  if (preview.losses.length > 0 && !options.yes) {
    printReport(options, preview, true);
    fail('INVALID', 'Nothing was saved. Look over the losses, and add --yes to accept them.');
  }
  if (!options.json) print(options, null, () => lossesInLines(preview));
  const report = await run({ expectRevision: preview.revision });
  print(options, { dryRun, ...report }, () => reportInLines({ ...report, losses: [] }, dryRun));
}

function printReport(options: Options, report: ImportReport, dryRun: boolean): void {
  print(options, { dryRun, ...report }, () => reportInLines(report, dryRun));
}

/** Shows progress on a terminal. An interrupt needs no handling: what is not committed is not saved. */
async function watched(caller: Caller, files: readonly InputFile[], options: ImportOptions): Promise<ImportReport> {
  // Loaded late, so that `--help` does not wait for the parsers.
  const { importFiles } = await import('@/lib/files/import-files');
  const { stderr } = process;
  if (!stderr.isTTY) return importFiles(caller, files, options);
  const onProgress = (progress: Progress): void => void stderr.write(CLEAR_LINE + progressInWords(progress));
  return importFiles(caller, files, { ...options, onProgress }).finally(() => stderr.write(CLEAR_LINE));
}

async function filesAt(paths: readonly string[]): Promise<InputFile[]> {
  const unreadable =
    (path: string) =>
    (error: Error): never =>
      fail('INVALID', `${path} cannot be read: ${error.message}`);
  requireFewBytes(await Promise.all(paths.map(async (path) => (await stat(path).catch(unreadable(path))).size)));
  const files: InputFile[] = [];
  for (const name of paths) files.push({ name, bytes: await readFile(name).catch(unreadable(name)) });
  return files;
}
