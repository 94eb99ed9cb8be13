import type { Command } from 'commander';
import { activityQuestion } from '@/lib/history/activity';
import type { DescribedChange } from '@/lib/history/describe';
import { DOORS } from '@/lib/history/doors';
import type { Entries, EntryHeader } from '@/lib/history/entries';
import { entryQuestion } from '@/lib/history/entry';
import { historyQuestion } from '@/lib/history/history';
import { parseInput } from '@/lib/input';
import { lineageQuestion } from '@/lib/lineage/lineage';
import { revert, revertInput } from '@/lib/revert/revert';
import { parseSecurable } from '@/lib/sql/parse';
import { replyInLines } from '@/lib/sql/reply-lines';
import { ask, questionCommand, type AskOptions } from '../ask';
import { withAuthor, type CallerOptions } from '../callers';
import { asOption, jsonOption, workspaceOption } from '../options';
import { print } from '../output';

type Filters = Partial<Record<'actor' | 'object' | 'principal' | 'door' | 'from' | 'before' | 'newest', string>>;

const SECURABLE = "such as 'TABLE c.s.t'";

function changeLine({ sentence, expiresAt }: DescribedChange): string {
  return expiresAt === null ? `  ${sentence}` : `  ${sentence}, until ${new Date(expiresAt).toISOString()}`;
}

function entryLines({ revision, at, actor, door, reason }: EntryHeader, changes: DescribedChange[]): string[] {
  return [
    [`Revision ${revision}`, new Date(at).toISOString(), actor, door, reason].filter(Boolean).join('  '),
    ...changes.map(changeLine),
  ];
}

function entriesLines({ items }: Entries): string[] {
  return items.flatMap((entry) => entryLines(entry, entry.changes));
}

export function activityCommands(program: Command): void {
  questionCommand(program, 'activity', 'list the log of changes, newest first')
    .option('--actor <principal>', 'made by this principal')
    .option('--object <securable>', `to this object or anything in it, ${SECURABLE}`)
    .option('--principal <principal>', 'about this grantee, member, group or owner')
    .option('--door <door>', `made through one of: ${DOORS.join(', ')}`)
    .option('--from <time>', 'at or after this ISO 8601 date or time')
    .option('--before <time>', 'before this one')
    .option('-n, --newest <count>', 'only this many entries')
    .action(async (options: AskOptions & Filters) => {
      const { actor, object, principal, door, from, before, newest } = options;
      const ref = object === undefined ? {} : parseSecurable(object);
      await ask(options, activityQuestion, { actor, ...ref, principal, door, from, before, newest }, entriesLines);
    });

  questionCommand(program, 'changes', 'list the changes of one entry of the log')
    .argument('<revision>', 'its number')
    .action(async (revision: string, options: AskOptions) => {
      await ask(options, entryQuestion, { revision }, (entry) => entryLines(entry, entry.items));
    });

  questionCommand(program, 'history', 'list the changes to an object, and those above it that bear on it')
    .argument('<securable>', SECURABLE)
    .action(async (text: string, options: AskOptions) => {
      await ask(options, historyQuestion, parseSecurable(text), entriesLines);
    });

  program
    .command('revert')
    .description('undo an entry of the log by a new one')
    .argument('<revision>', 'its number')
    .option('--dry-run', 'show who would gain or lose access, and save nothing')
    .addOption(asOption())
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(async (revision: string, options: CallerOptions & { dryRun?: boolean; json?: boolean }) => {
      const input = parseInput(revertInput, { revision, dryRun: options.dryRun });
      const reply = await withAuthor(options, (caller) => revert(caller, input));
      print(options, reply, () => [
        ...(reply.planned ? [`Changes (${reply.changes}), from the first:`, ...reply.planned.map(changeLine)] : []),
        ...replyInLines({ ...reply, results: [] }),
        ...reply.notes.map((note) => `Note: ${note}`),
      ]);
    });

  questionCommand(program, 'lineage', 'list what an object reads and feeds, at every level')
    .argument('<securable>', SECURABLE)
    .option('--direction <side>', 'only upstream or downstream')
    .option('--depth <levels>', 'only this many levels')
    .action(async (text: string, options: AskOptions & { direction?: string; depth?: string }) => {
      const { direction, depth } = options;
      const { partial } = await ask(options, lineageQuestion, { ...parseSecurable(text), direction, depth });
      if (partial)
        console.error('Note: there are more edges than these. Ask for fewer levels, or from another object.');
    });
}
