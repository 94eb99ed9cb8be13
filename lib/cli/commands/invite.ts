import type { Command } from 'commander';
import { requirePasswords } from '@/lib/auth/auth';
import { emailInput } from '@/lib/auth/inputs';
import { invite } from '@/lib/auth/invitations';
import { parseInput } from '@/lib/input';
import { publicUrl, readSettings } from '@/lib/server/settings';
import { withAuthor } from '../callers';
import { jsonOption } from '../options';
import { print } from '../output';

export function inviteCommand(program: Command): void {
  program
    .command('invite')
    .description('print a one-time sign-in link; using it replaces a lost password and ends old sessions')
    .argument('<email>', 'the user, who is created if new')
    .addOption(jsonOption())
    .action(async (address: string, options: { json?: boolean }) => {
      const { email } = parseInput(emailInput, { email: address });
      const settings = readSettings(process.env);
      requirePasswords(settings);
      const { path, ...invitation } = await withAuthor({}, (caller) => invite(caller, email, 'reset'));
      const url = publicUrl(settings) + path;
      print(options, { ...invitation, url }, () => [url]);
    });
}
