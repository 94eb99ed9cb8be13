'use server';

import { z } from 'zod';
import { detailFields, previewOf, requireDigest, requireImpact, type Preview } from '@/lib/access/preview';
import { runCommands } from '@/lib/commands/run';
import { commandSchema } from '@/lib/commands/schema';
import { replyOf } from '@/lib/gate/reply';
import { withSources } from '@/lib/definitions/with-sources';
import { write } from '@/lib/gate/gate';
import { action } from '@/lib/http/action';
import { previewFrom } from '@/lib/overview/workspace-impact';
import { reasonField } from '@/lib/requests/ask';
import { printCommand } from '@/lib/sql/print';

const MAX_COMMANDS = 10_000;
const PRINTED = ['grant', 'revoke', 'setOwner'];

const commandsInput = z.array(commandSchema).min(1).max(MAX_COMMANDS);

const digestField = z.string().max(64);
const previewInput = z.strictObject({ commands: commandsInput, ...detailFields });
const saveInput = z.strictObject({
  commands: commandsInput,
  digest: digestField.optional(),
  reason: reasonField.optional(),
  /** For a binding, whose impact within one workspace is shown as well. */
  shownIn: z.strictObject({ workspace: z.string().min(1).max(1024), digest: digestField }).optional(),
});

/** All of them, or none. With the `digest` of a preview, `CONFLICT` unless the impact is still the one shown. */
export const saveCommands = action(saveInput, async (caller, input) => {
  const commands = input.commands.map(withSources);
  const written = await write(
    caller,
    async (draft) => {
      await runCommands(draft, commands);
      if (input.digest !== undefined) await requireImpact(draft, input.digest);
      if (input.shownIn) requireDigest(await previewFrom(draft, input.shownIn.workspace), input.shownIn.digest);
    },
    { reason: input.reason || undefined },
  );
  return replyOf(caller, written);
});

/** What `saveCommands` would do, with the SQL of the grants, revokes and transfers among them. */
export const previewCommands = action(previewInput, async (caller, input): Promise<Preview & { sql: string }> => {
  const commands = input.commands.map(withSources);
  const { result } = await write(caller, (draft) => runCommands(draft, commands).then(() => previewOf(draft, input)), {
    dryRun: true,
  });
  const printed = commands.filter(({ type }) => PRINTED.includes(type));
  return { ...result, sql: printed.map((command) => `${printCommand(command)};`).join('\n') };
});
