import { Option, type Command } from 'commander';
import { fail } from '@/lib/evaluator/errors';
import { MAX_SCRIPT_BYTES } from '@/lib/sql/parse';
import { executeSql } from '@/lib/sql/execute';
import { replyInLines } from '@/lib/sql/reply-lines';
import { withAuthor, type CallerOptions } from '../callers';
import { asOption, jsonOption, workspaceOption } from '../options';
import { print } from '../output';
import { paramOption } from '../params';
import { readTextFile } from '../text-file';

interface Options extends CallerOptions {
  execute?: string;
  dryRun?: boolean;
  param?: Record<string, string>;
  json?: boolean;
  csv?: boolean;
}

export function sqlCommand(program: Command): void {
  program
    .command('sql')
    .description('run a SQL script; all of its changes are saved, or none')
    .argument('[file]', 'the script')
    .option('-e, --execute <text>', 'the script itself, in place of a file')
    .option('--dry-run', 'show the results and who would gain or lose access, and save nothing')
    .addOption(
      new Option('--csv', 'with --dry-run, print each person, privilege and object affected as CSV').conflicts('json'),
    )
    .addOption(paramOption())
    .addOption(asOption())
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (file: string | undefined, options: Options) => {
      const { execute, dryRun, csv, param: params } = options;
      if ((file === undefined) === (execute === undefined))
        fail('INVALID', 'Give either a file or -e with the script.');
      if (csv && !dryRun) fail('INVALID', '--csv prints the impact of a dry run, so it needs --dry-run.');
      const sql = execute ?? (await readTextFile(file as string, MAX_SCRIPT_BYTES));
      const reply = await withAuthor(options, (caller) => executeSql(caller, { sql, params, dryRun, csv }));
      const { impact } = reply;
      print(options, reply, () => (impact?.csv ? [impact.csv.replace(/\n$/, '')] : replyInLines(reply)));
      if (csv && impact?.partial) console.error('This touches too many objects to list them all, so rows are missing.');
    });
}
