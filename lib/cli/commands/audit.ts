import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { z } from 'zod';
import { exportLog, logInput } from '@/lib/audit/log-export';
import { securityEventsQuestion } from '@/lib/audit/security-events';
import { parseInput } from '@/lib/input';
import { readSettings } from '@/lib/server/settings';
import { EVENT_KINDS } from '@/lib/store/security-events';
import type { Verdict } from '@/lib/store/verify/verify';
import { ask, questionCommand, type AskOptions } from '../ask';
import { withAsker } from '../callers';
import { jsonOption } from '../options';
import { EXIT, print } from '../output';

const verifyInput = z.object({
  hash: z
    .string()
    .regex(/^[\da-f]{64}$/i, 'Expected the 64 hexadecimal digits that an earlier run printed')
    .toLowerCase()
    .optional(),
});

function verdictLines({ sound, revision, hash, changes, rows, problems, problemCount }: Verdict): string[] {
  const unlisted = problemCount - problems.length;
  return [
    ...problems,
    ...(unlisted > 0 ? [`And ${unlisted.toLocaleString('en')} more.`] : []),
    sound
      ? `The log is whole, and its ${changes.toLocaleString('en')} changes replay to the ${rows.toLocaleString('en')} rows.`
      : 'The database is not as the log says it should be.',
    `Head: revision ${revision}, hash ${hash}`,
  ];
}

export function auditCommands(program: Command): void {
  program
    .command('verify')
    .description("check the log's hash chain, and that the rows equal its replay; exits with 1 if not")
    .option('--hash <hash>', 'a head hash kept from earlier, which the log must still hold')
    .addOption(jsonOption())
    .action(async (options: { hash?: string; json?: boolean }) => {
      const { hash } = parseInput(verifyInput, options);
      const { verifyInstallation } = await import('@/lib/store/verify/verify');
      const verdict = await verifyInstallation(readSettings(process.env), hash);
      print(options, verdict, () => verdictLines(verdict));
      if (!verdict.sound) process.exitCode = EXIT.no;
    });

  program
    .command('log')
    .description('print the whole log as JSON Lines, oldest first, with its hashes')
    .option('--after <revision>', 'only the revisions after this one')
    .option('--json', 'the same, since the lines are JSON already')
    .action(async ({ after }: { after?: string }) => {
      const input = parseInput(logInput, { after });
      await withAsker({}, async (caller) => {
        const { lines } = await exportLog(caller, input);
        await pipeline(lines, process.stdout).catch((error: NodeJS.ErrnoException) => {
          // The reader, such as `head`, has had enough.
          if (error.code !== 'EPIPE') throw error;
        });
      });
    });

  questionCommand(program, 'security-events', 'list sign-ins, changes to credentials and refused writes, newest first')
    .option('--event <event>', `one of: ${EVENT_KINDS.join(', ')}`)
    .option('--actor <principal>', 'of this principal')
    .option('--from <time>', 'at or after this ISO 8601 date or time')
    .option('--before <time>', 'before this one')
    .action(async (options: AskOptions & Partial<Record<'event' | 'actor' | 'from' | 'before', string>>) => {
      const { event, actor, from, before } = options;
      // A refusal quotes its caller, whose line breaks must not pass for other events.
      await ask(options, securityEventsQuestion, { event, actor, from, before }, (answer) =>
        securityEventsQuestion
          .table(answer)
          .rows.map((row) => row.map((cell) => String(cell ?? '').replace(/\s+/g, ' ')).join('\t')),
      );
    });
}
