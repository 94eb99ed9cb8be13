import type { Command } from 'commander';
import { confirmAddresses } from '@/lib/auth/oidc/addresses';
import { withAuthor } from '../callers';
import { jsonOption } from '../options';
import { print } from '../output';

export function confirmAddressCommand(program: Command): void {
  program
    .command('confirm-address')
    .description('let users who were renamed before their first single sign-on sign in by their new address')
    .argument('<email...>', 'the users, by their present addresses')
    .option('--dry-run', 'only show the address that each was made with')
    .addOption(jsonOption())
    .action(async (emails: string[], options: { json?: boolean; dryRun?: boolean }) => {
      const items = await withAuthor({}, (caller) => confirmAddresses(caller, emails, options.dryRun));
      const verb = options.dryRun ? 'Would confirm' : 'Confirmed';
      print(options, { items }, () => items.map(({ email, createdAs }) => `${verb} ${email}, made as ${createdAs}.`));
    });
}
