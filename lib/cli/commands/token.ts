import type { Command } from 'commander';
import { createTokenInput, DEFAULT_TOKEN_DAYS } from '@/lib/auth/inputs';
import { createToken } from '@/lib/auth/tokens';
import { parseInput } from '@/lib/input';
import { withAuthor } from '../callers';
import { jsonOption } from '../options';
import { print } from '../output';

export function tokenCommand(program: Command): void {
  program
    .command('token')
    .description('print a new API token')
    .argument('<principal>', 'a user or service principal')
    .option('--label <text>', 'what the token is for', 'Made on the command line')
    .option('--days <number>', 'days until it expires', Number, DEFAULT_TOKEN_DAYS)
    .addOption(jsonOption())
    .action(async (principal: string, options: { label: string; days: number; json?: boolean }) => {
      const input = parseInput(createTokenInput, { principal, label: options.label, days: options.days });
      const made = await withAuthor({}, (caller) => createToken(caller, input));
      print(options, made, () => [made.token]);
    });
}
