'use server';

import { z } from 'zod';
import { detailFields } from '@/lib/access/preview';
import { runCommand } from '@/lib/commands/run';
import { commandSchema } from '@/lib/commands/schema';
import { write } from '@/lib/gate/gate';
import { action } from '@/lib/http/action';
import { previewFrom } from '@/lib/overview/workspace-impact';

const previewInput = z.strictObject({
  command: commandSchema.refine(({ type }) => ['bind', 'unbind', 'setIsolation'].includes(type), 'Not about bindings'),
  workspace: z.string().min(1).max(1024),
  ...detailFields,
});

/** What a change of binding or isolation would do to those who work in one workspace. */
export const previewBinding = action(previewInput, async (caller, { command, workspace, ...detail }) => {
  const { result } = await write(
    caller,
    (draft) => runCommand(draft, command).then(() => previewFrom(draft, workspace, detail)),
    {
      dryRun: true,
    },
  );
  return result;
});
