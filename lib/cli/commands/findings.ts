import { Argument, Command, Option } from 'commander';
import { FIX_IDS } from '@/lib/evaluator/findings/fixes';
import { FINDING_TYPES, SEVERITIES } from '@/lib/evaluator/findings/types';
import { dismissFinding, dismissInput, fixFinding, fixInput, restoreFinding } from '@/lib/findings/act';
import { findingsQuestion } from '@/lib/findings/list';
import { findingKeyInput, type FindingView } from '@/lib/findings/view';
import { parseInput } from '@/lib/input';
import { replyInLines } from '@/lib/sql/reply-lines';
import { ask, questionCommand, type AskOptions } from '../ask';
import { withAuthor, type CallerOptions } from '../callers';
import { asOption, jsonOption, workspaceOption } from '../options';
import { print } from '../output';

interface ListOptions extends AskOptions {
  type?: string;
  severity?: string;
  filter?: string;
  dismissed?: boolean;
}

type ChangeOptions = CallerOptions & { json?: boolean };

function findingInLines({ key, severity, status, reason, caveats, fixes, dismissal }: FindingView): string[] {
  const standing = status === 'open' ? 'Worse since it was dismissed' : 'Dismissed';
  return [
    `${key} (${severity}): ${reason}`,
    ...caveats.map(({ message }) => `  Note: ${message}`),
    ...(dismissal
      ? [`  ${standing} by ${dismissal.by} at ${new Date(dismissal.at).toISOString()}: ${dismissal.reason}`]
      : []),
    ...fixes.map(({ id, label, pick }) => `  ${label}: fix ${key} ${id}${pick ? ` --to ${pick.toUpperCase()}` : ''}`),
  ];
}

function changeCommand(findings: Command, name: string, description: string): Command {
  return findings
    .command(name)
    .description(description)
    .argument('<key>', "the finding's key, such as dormant-grant-412")
    .addOption(asOption())
    .addOption(workspaceOption())
    .addOption(jsonOption());
}

export function findingsCommand(program: Command): void {
  const findings = program.command('findings').description('list, fix and dismiss what is risky, broken or needless');

  const list = questionCommand(new Command(), 'list', 'list the findings, gravest first');
  findings.addCommand(list.copyInheritedSettings(findings), { isDefault: true });
  list
    .addOption(new Option('--type <type>', 'only this type').choices(FINDING_TYPES))
    .addOption(new Option('--severity <severity>', 'only this severity').choices(SEVERITIES))
    .option('--filter <text>', "only where the object's or principal's name holds this")
    .option('--dismissed', 'the dismissed ones, in place of the open ones')
    .action(async (options: ListOptions) => {
      const { type, severity, filter, dismissed } = options;
      const input = { type, severity, filter, status: dismissed ? 'dismissed' : 'open' };
      await ask(options, findingsQuestion, input, ({ items }) =>
        items.length > 0 ? items.flatMap(findingInLines) : ['No findings.'],
      );
    });

  changeCommand(findings, 'fix', "make one of a finding's fixes")
    .addArgument(new Argument('<fix>', 'which fix, as the list gives it').choices(FIX_IDS))
    .option('--to <principal>', 'the new owner or the group, where the fix takes one')
    .option('--dry-run', 'show who would gain or lose access, and save nothing')
    .action(async (key: string, fix: string, options: ChangeOptions & { to?: string; dryRun?: boolean }) => {
      const input = parseInput(fixInput, { key, fix, to: options.to, dryRun: options.dryRun });
      const reply = await withAuthor(options, (caller) => fixFinding(caller, input));
      print(options, reply, () => replyInLines({ ...reply, results: [] }));
    });

  changeCommand(findings, 'dismiss', 'accept a finding, until it becomes worse')
    .requiredOption('--reason <text>', 'why it is acceptable')
    .action(async (key: string, options: ChangeOptions & { reason: string }) => {
      const input = parseInput(dismissInput, { key, reason: options.reason });
      const finding = await withAuthor(options, (caller) => dismissFinding(caller, input));
      print(options, finding, () => [`Dismissed: ${finding.reason}`]);
    });

  changeCommand(findings, 'restore', 'undo a dismissal').action(async (key: string, options: ChangeOptions) => {
    const input = parseInput(findingKeyInput, { key });
    const finding = await withAuthor(options, (caller) => restoreFinding(caller, input));
    print(options, finding, () => [`Open again: ${finding.reason}`]);
  });
}
