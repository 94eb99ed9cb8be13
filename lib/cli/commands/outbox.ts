import { Command, Option } from 'commander';
import { actOnOutbox, outboxActionInput, type OutboxAction } from '@/lib/connector/push/act';
import { handOverQuestion } from '@/lib/connector/push/hand-over';
import { outboxInput, outboxQuestion } from '@/lib/connector/push/list';
import { parseInput } from '@/lib/input';
import { parseSecurable } from '@/lib/sql/parse';
import { ask, questionCommand, type AskOptions } from '../ask';
import { withAuthor, type CallerOptions } from '../callers';
import { asOption, jsonOption } from '../options';
import { print } from '../output';

const ACTIONS: Record<OutboxAction, { description: string; done: string }> = {
  retry: { description: 'try the failed parts of a change again', done: 'Parts waiting again' },
  cancel: { description: 'give up the open parts of a change', done: 'Parts cancelled' },
};

export function outboxCommand(program: Command): void {
  const outbox = program.command('outbox').description('see to the changes that wait for the connected metastore');

  const list = questionCommand(new Command(), 'list', 'list their parts, newest first');
  outbox.addCommand(list.copyInheritedSettings(outbox), { isDefault: true });
  list
    .addOption(
      new Option('--status <status>', 'by default open: waiting or failed').choices(
        outboxInput.shape.status.unwrap().options,
      ),
    )
    .option('--change <id>', 'only the parts of this change')
    .option('--object <securable>', "only those on this object, such as 'TABLE c.s.t'")
    .action(async (options: AskOptions & Partial<Record<'status' | 'change' | 'object', string>>) => {
      const { status, change, object } = options;
      await ask(options, outboxQuestion, { status, change, ...(object !== undefined && parseSecurable(object)) });
    });

  questionCommand(outbox, 'sql', 'print the SQL to run upstream')
    .argument('[change]', 'its id; by default, all that are open')
    .action(async (change: string | undefined, options: AskOptions) => {
      await ask(options, handOverQuestion, { change });
    });

  for (const [action, { description, done }] of Object.entries(ACTIONS)) {
    outbox
      .command(action)
      .description(description)
      .argument('<change>', 'its id')
      .option('--part <number>', 'only this part', Number)
      .addOption(asOption())
      .addOption(jsonOption())
      .action(async (change: string, options: CallerOptions & { part?: number; json?: boolean }) => {
        const input = parseInput(outboxActionInput, { change, part: options.part });
        const reply = await withAuthor(options, (caller) => actOnOutbox(caller, action as OutboxAction, input));
        print(options, reply, () => [`${done}: ${reply.parts}.`]);
      });
  }
}
