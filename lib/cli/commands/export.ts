import { pipeline } from 'node:stream/promises';
import { Option, type Command } from 'commander';
import { exportInput, withExport, type Export } from '@/lib/export/export';
import { read } from '@/lib/gate/gate';
import { parseInput } from '@/lib/input';
import { parseSecurable } from '@/lib/sql/parse';
import { withAsker } from '../callers';
import { print } from '../output';

interface ExportOptions {
  format: string;
  revision?: string;
  json?: boolean;
}

export function exportCommand(program: Command): void {
  program
    .command('export')
    .description('print the grants of the metastore, of an object and all in it, or of one change set')
    .argument('[securable]', "such as 'SCHEMA c.s'")
    .addOption(
      new Option('--format <format>', 'what to print them as').choices(exportInput.shape.format.options).default('sql'),
    )
    .option('--revision <number>', 'the changes of this entry of the log')
    .option('--json', 'print, in place of the export, a report of what it holds and leaves out')
    .action(async (securable: string | undefined, { format, revision, json }: ExportOptions) => {
      const input = parseInput(exportInput, {
        format,
        revision,
        ...(securable !== undefined && parseSecurable(securable)),
      });
      const show = async (exported: Export): Promise<void> =>
        json ? print({ json }, exported.report, () => []) : printExport(exported);
      await withAsker({}, (caller) => read(caller, (reader) => withExport(reader, input, show)));
    });
}

/** What is left out goes to standard error, so that the export pipes. */
async function printExport({ text, report }: Export): Promise<void> {
  await pipeline(text, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` has had enough.
    if (error.code !== 'EPIPE') throw error;
  });
  const { timed, other, sample } = report.leftOut;
  for (const warning of report.warnings) console.error(`Note: ${warning}`);
  for (const sentence of sample) console.error(sentence);
  if (timed + other > sample.length) console.error('The comments of the export list the rest.');
}
