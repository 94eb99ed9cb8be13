'use server';

import { z } from 'zod';
import { previewOf, requireImpact, type Preview } from '@/lib/access/preview';
import { runCommands } from '@/lib/commands/run';
import { commandSchema } from '@/lib/commands/schema';
import { withSources } from '@/lib/definitions/with-sources';
import { write } from '@/lib/gate/gate';
import { action } from '@/lib/http/action';
import { printCommand } from '@/lib/sql/print';

const MAX_COMMANDS = 10_000;
const PRINTED = ['grant', 'revoke', 'setOwner'];

const commandsInput = z.array(commandSchema).min(1).max(MAX_COMMANDS);

const saveInput = z.strictObject({ commands: commandsInput, digest: z.string().max(64).optional() });

/** All of them, or none. With the `digest` of a preview, `CONFLICT` unless the impact is still the one shown. */
export const saveCommands = action(saveInput, async (caller, input) => {
  const commands = input.commands.map(withSources);
  const { revision, changes } = await write(caller, async (draft) => {
    await runCommands(draft, commands);
    if (input.digest !== undefined) await requireImpact(draft, input.digest);
  });
  return { revision, changes: changes.length };
});

/** What `saveCommands` would do, with the SQL of the grants, revokes and transfers among them. */
export const previewCommands = action(commandsInput, async (caller, input): Promise<Preview & { sql: string }> => {
  const commands = input.map(withSources);
  const { result } = await write(caller, (draft) => runCommands(draft, commands).then(() => previewOf(draft)), {
    dryRun: true,
  });
  const printed = commands.filter(({ type }) => PRINTED.includes(type));
  return { ...result, sql: printed.map((command) => `${printCommand(command)};`).join('\n') };
});
