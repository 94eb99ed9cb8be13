import { Command, Option } from 'commander';
import { acceptDrift, acceptDriftInput, revertDrift, revertDriftInput } from '@/lib/connector/drift/decide';
import { driftQuestion } from '@/lib/connector/drift/list';
import { DRIFT_LISTS } from '@/lib/connector/drift/statuses';
import { parseInput } from '@/lib/input';
import { replyInLines } from '@/lib/sql/reply-lines';
import { ask, questionCommand, type AskOptions } from '../ask';
import { withAuthor, type CallerOptions } from '../callers';
import { asOption, jsonOption } from '../options';
import { print } from '../output';

type ChangeOptions = CallerOptions & { json?: boolean; dryRun?: boolean };

export function driftCommand(program: Command): void {
  const drift = program
    .command('drift')
    .description('list, accept and revert changes of access made outside Grantline');

  const list = questionCommand(new Command(), 'list', 'list the drift, newest first');
  drift.addCommand(list.copyInheritedSettings(drift), { isDefault: true });
  list
    .addOption(new Option('--status <status>', 'which to list').choices(DRIFT_LISTS).default('open'))
    .action(async (options: AskOptions & { status: string }) => {
      await ask(options, driftQuestion, { status: options.status });
    });

  drift
    .command('accept')
    .description('take drift off the list')
    .argument('<id...>')
    .addOption(asOption())
    .addOption(jsonOption())
    .action(async (ids: string[], options: ChangeOptions) => {
      const input = parseInput(acceptDriftInput, { ids });
      const reply = await withAuthor(options, (caller) => acceptDrift(caller, input));
      print(options, reply, () => [`Accepted ${reply.accepted}.`]);
    });

  drift
    .command('revert')
    .description('have upstream take a drift back')
    .argument('<id>')
    .option('--dry-run', 'show who would gain or lose access, and save nothing')
    .addOption(asOption())
    .addOption(jsonOption())
    .action(async (id: string, options: ChangeOptions) => {
      const input = parseInput(revertDriftInput, { id, dryRun: options.dryRun });
      const reply = await withAuthor(options, (caller) => revertDrift(caller, input));
      print(options, reply, () => replyInLines({ ...reply, results: [] }));
    });
}
