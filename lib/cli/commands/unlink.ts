import type { Command } from 'commander';
import { emailInput } from '@/lib/auth/inputs';
import { unlink } from '@/lib/auth/oidc/accounts';
import { parseInput } from '@/lib/input';
import { withAuthor } from '../callers';
import { jsonOption } from '../options';
import { print } from '../output';

export function unlinkCommand(program: Command): void {
  program
    .command('unlink')
    .description("forget a user's account at the identity provider and end their sessions")
    .argument('<email>', 'the user, whose next single sign-on links them anew')
    .addOption(jsonOption())
    .action(async (address: string, options: { json?: boolean }) => {
      const { email } = parseInput(emailInput, { email: address });
      const { name } = await withAuthor({}, (caller) => unlink(caller, email));
      print(options, { email: name }, () => [`Unlinked ${name}.`]);
    });
}
