import { readFile, stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { fail } from '@/lib/evaluator/errors';
import { importFiles } from '@/lib/files/import-files';
import { LIMIT_IN_WORDS, requireFewBytes } from '@/lib/files/limits';
import type { InputFile } from '@/lib/files/read-files';
import { reportInLines } from '@/lib/files/report-words';
import { withAuthor, type CallerOptions } from '../callers';
import { asOption, jsonOption } from '../options';
import { print } from '../output';
import { paramOption } from '../params';

interface Options extends CallerOptions {
  dryRun?: boolean;
  param?: Record<string, string>;
  json?: boolean;
}

export function importCommand(program: Command): void {
  program
    .command('import')
    .description('import SHOW GRANTS output, group members and SQL scripts; all of it is saved, or none')
    .argument('<file...>', `CSV tables, each known by its header, and .sql files; up to ${LIMIT_IN_WORDS} in all`)
    .option('--dry-run', 'show what would change and who would gain or lose access, and save nothing')
    .addOption(paramOption())
    .addOption(asOption())
    .addOption(jsonOption())
    .action(async (paths: string[], options: Options) => {
      const { dryRun = false, param: params } = options;
      const files = await filesAt(paths);
      const report = await withAuthor(options, (caller) =>
        importFiles(caller, files, { dryRun, params, impact: dryRun ? {} : undefined }),
      );
      print(options, { dryRun, ...report }, () => reportInLines(report, dryRun));
    });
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
