import type { Command } from 'commander';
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
}

export function sqlCommand(program: Command): void {
  program
    .command('sql')
    .description('run a SQL script; all of its changes are saved, or none')
    .argument('[file]', 'the script')
    .option('-e, --execute <text>', 'the script itself, in place of a file')
    .option('--dry-run', 'show the results and who would gain or lose access, and save nothing')
    .addOption(paramOption())
    .addOption(asOption())
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (file: string | undefined, options: Options) => {
      const { execute, dryRun, param: params } = options;
      if ((file === undefined) === (execute === undefined))
        fail('INVALID', 'Give either a file or -e with the script.');
      const sql = execute ?? (await readTextFile(file as string, MAX_SCRIPT_BYTES));
      const reply = await withAuthor(options, (caller) => executeSql(caller, { sql, params, dryRun }));
      print(options, reply, () => replyInLines(reply));
    });
}
