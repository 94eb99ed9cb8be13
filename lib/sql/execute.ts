import { z } from 'zod';
import { detailFields, previewOf, requireImpact, type Preview } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import { replyOf, type WriteReply } from '@/lib/gate/reply';
import { write, type Caller } from '@/lib/gate/gate';
import type { StatementResult } from './results';
import { readScript, runStatements, type RunOptions } from './run';

export const sqlInput = z.strictObject({
  sql: z.string(),
  params: z.record(z.string(), z.string()).optional(),
  dryRun: z.boolean().optional(),
  expectRevision: z.int().nonnegative().optional(),
  /** The `digest` of a dry run's impact. */
  expectImpact: z.string().max(255).optional(),
  ...detailFields,
});

export interface SqlReply extends WriteReply {
  results: StatementResult[];
  /** Only from a dry run. */
  impact?: Preview;
}

/** Runs a script as one change set. Every door comes through here. The script's text is never stored or logged. */
export async function executeSql(
  caller: Caller,
  { sql, params, dryRun, expectRevision, expectImpact, ...detail }: z.output<typeof sqlInput>,
  options?: RunOptions,
): Promise<SqlReply> {
  const statements = await readScript(sql, params);
  const plan = async (draft: Draft): Promise<Pick<SqlReply, 'results' | 'impact'>> => {
    const results = await runStatements(draft, statements, options);
    if (expectImpact !== undefined) await requireImpact(draft, expectImpact);
    return dryRun ? { results, impact: await previewOf(draft, detail) } : { results };
  };
  // A dry run takes no turn among the writers, so a script that only asks holds none of them up.
  const onlyAsks = statements.every(({ statement }) => statement.type !== 'change');
  const written = await write(caller, plan, { dryRun: dryRun || onlyAsks, expectRevision });
  return { ...(await replyOf(caller, written)), ...written.result };
}
