import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import { PRUNE_SCOPES } from '@/lib/commands/import/prune';
import { fail } from '@/lib/evaluator/errors';
import { refusing, type Caller } from '@/lib/gate/gate';
import { withRoomyHeap } from '@/lib/heap';
import { parseInput } from '@/lib/input';
import { pageFields } from '@/lib/paging';
import { readForm, type FormField } from './form';
import { importFiles, requireImporter } from './import-files';
import { requireFewBytes } from './limits';
import { streamedReply } from './reply';

/** Room for the form's own lines and the parameters. */
const FORM_BYTES = 2 ** 20;

const uploadInput = z.strictObject({
  /** Their names go into the log. */
  files: z
    .array(
      z
        .object({ name: z.string(), bytes: z.custom<Uint8Array>() }, 'Not a file')
        .refine(({ name }) => storableText(255).safeParse(name).success, 'Rename the file'),
    )
    .min(1),
  params: z.array(z.tuple([z.string(), z.string()])),
  /** The revision that the preview was made on. Without it, this is a preview. */
  previewed: z.string().regex(/^\d+$/).transform(Number).nullable(),
  cursor: pageFields.cursor,
  prune: z.enum(PRUNE_SCOPES).optional(),
});

/**
 * A form with `file`s, any `param:<name>` fields and `prune`, and for the import itself `previewed`. A preview takes
 * `cursor` or `csv` for its impact's detail.
 */
export async function importUpload(caller: Caller, request: Request): Promise<Response> {
  // Another site's page can post a form, but cannot add a header without asking first, and we never agree.
  if (!request.headers.has('x-requested-with')) fail('INVALID', "Send the header 'X-Requested-With'.");
  await requireImporter(caller).catch(refusing(caller));
  const length = request.headers.get('content-length') ?? fail('INVALID', "Send the header 'Content-Length'.");
  requireFewBytes([Number(length) - FORM_BYTES]);

  const form = await readForm(request);
  const field = (name: string): FormField[1] | undefined => form.find(([key]) => key === name)?.[1];
  const { files, params, previewed, cursor, prune } = parseInput(uploadInput, {
    files: form.flatMap(([key, value]) => (key === 'file' ? [value] : [])),
    params: form.flatMap(([key, value]) => (key.startsWith('param:') ? [[key.slice('param:'.length), value]] : [])),
    previewed: field('previewed') ?? null,
    cursor: field('cursor'),
    prune: field('prune'),
  });
  const mode =
    previewed === null
      ? { dryRun: true, impact: { cursor, csv: field('csv') !== undefined } }
      : { expectRevision: previewed };
  return streamedReply(request.signal, (watching) =>
    withRoomyHeap(() =>
      importFiles(caller, files, { params: Object.fromEntries(params), prune, ...mode, ...watching }),
    ),
  );
}
