import type { Command } from 'commander';
import { emailInput } from '@/lib/auth/inputs';
import { recoverAdmin } from '@/lib/auth/recovery';
import { parseInput } from '@/lib/input';
import { publicUrl, readSettings } from '@/lib/server/settings';
import { withStore } from '../callers';
import { jsonOption } from '../options';
import { print } from '../output';

export function recoverCommand(program: Command): void {
  program
    .command('recover')
    .description('get a locked-out admin back in: make the user an active account admin, and print a way to sign in')
    .argument('<email>', 'the user, who is created if new')
    .addOption(jsonOption())
    .action(async (address: string, options: { json?: boolean }) => {
      const wanted = parseInput(emailInput, { email: address }).email;
      const settings = readSettings(process.env);
      const { email, steps, link } = await withStore((store) => recoverAdmin(store, wanted, settings));
      const url = publicUrl(settings) + (link?.path ?? '/sign-in');
      print(options, { email, steps, url, expiresAt: link?.expiresAt }, () => [
        steps.length > 0 ? `${email} was ${steps.join(' and ')}.` : `${email} is an active account admin already.`,
        link ? 'They can choose a password at this one-time link:' : 'They can sign in through the identity provider:',
        url,
      ]);
    });
}
