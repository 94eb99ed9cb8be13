import { z } from 'zod';
import { detailFields, previewOf, requireImpact, type DetailRequest, type Preview } from '@/lib/access/preview';
import { storableText } from '@/lib/commands/details';
import type { Draft } from '@/lib/commands/draft';
import type { Written } from '@/lib/commands/metastore';
import { runCommands } from '@/lib/commands/run';
import { replyOf, type WriteReply } from '@/lib/gate/reply';
import { enforce, refusalToManage } from '@/lib/evaluator/authority';
import { contextOf } from '@/lib/evaluator/context';
import { fail } from '@/lib/evaluator/errors';
import { extentOf } from '@/lib/evaluator/findings/extent';
import type { Finding } from '@/lib/evaluator/findings/finding';
import { FIX_IDS, withPick, type FindingFix, type FixCommand } from '@/lib/evaluator/findings/fixes';
import { accountOf, stillBroken } from '@/lib/evaluator/findings/rules';
import { requirePrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import { Viewer } from '@/lib/evaluator/viewer';
import { read, write, type Caller, type GateWriteOptions } from '@/lib/gate/gate';
import { printCommand } from '@/lib/sql/print';
import { currentRun } from './run';
import { findingKeyInput, requireFinding, viewOf, type DismissalRow, type FindingView } from './view';

export const dismissInput = findingKeyInput.extend({
  reason: storableText(1000).trim().min(1, 'Say why it is acceptable'),
  /** The finding's `reason` as the caller read it. `CONFLICT` if it reads otherwise by now. */
  seen: z.string().optional(),
});

export const fixInput = findingKeyInput.extend({
  fix: z.enum(FIX_IDS),
  /** The new owner or the group, for a fix with a `pick`. */
  to: storableText(2048).min(1).optional(),
  dryRun: z.boolean().optional(),
  ...detailFields,
  /** From a dry run's `impact`. `CONFLICT` if the impact differs by now. */
  digest: z.string().max(255).optional(),
});

export interface FixReply extends WriteReply {
  commands: FixCommand[];
  /** Null when a grant is removed by its id, which SQL cannot say. */
  sql: string | null;
  /** Only from a dry run. */
  impact?: Preview;
}

/** A write that rests on a finding as it is at the revision that the write starts from. */
async function writeOn<Result>(
  caller: Caller,
  key: string,
  plan: (draft: Draft, viewer: Viewer, finding: Finding) => Result | Promise<Result>,
  options: GateWriteOptions<Result>,
): Promise<Written<Result>> {
  // Ahead of the write, so that other writers seldom wait for a run.
  await read(caller, ({ state, viewer }) => currentRun(caller.store, state, viewer.context.now));
  return write(
    caller,
    async (draft) => {
      const context = contextOf(draft.before, draft.now, caller.workspace);
      const viewer = new Viewer(context, draft.before.principal(caller.principalId));
      return plan(draft, viewer, await requireFinding(caller.store, viewer, key));
    },
    options,
  );
}

/** It covers only as much of the finding as the caller sees, so it hides nothing from someone who sees more. */
export async function dismissFinding(
  caller: Caller,
  { key, reason, seen }: z.output<typeof dismissInput>,
): Promise<FindingView> {
  const plan = (draft: Draft, viewer: Viewer, finding: Finding): { row: DismissalRow; view: FindingView } => {
    enforce(refusalToManage(viewer, finding.object));
    const { id: principalId, name: principalName } = viewer.principal;
    const extent = JSON.stringify(extentOf(finding));
    const row = { key, at: BigInt(draft.now), principalId, principalName, reason, extent };
    const view = viewOf(viewer, finding, row);
    if (seen !== undefined && seen !== view.reason) fail('CONFLICT', `The finding has changed. Now: ${view.reason}`);
    return { row, view };
  };
  const { result } = await writeOn(caller, key, plan, {
    alongside: (tx, { result: { row } }) => tx.findingDismissal.upsert({ where: { key }, create: row, update: row }),
  });
  return result.view;
}

/** One that is not dismissed is no error. */
export async function restoreFinding(caller: Caller, { key }: z.output<typeof findingKeyInput>): Promise<FindingView> {
  const plan = (_: Draft, viewer: Viewer, finding: Finding): FindingView => {
    enforce(refusalToManage(viewer, finding.object));
    return viewOf(viewer, finding, null);
  };
  const { result } = await writeOn(caller, key, plan, {
    alongside: (tx) => tx.findingDismissal.deleteMany({ where: { key } }),
  });
  return result;
}

function commandsOf(state: State, fix: FindingFix, to: string | undefined): FixCommand[] {
  if (!fix.pick) return to === undefined ? fix.commands : fail('INVALID', `The fix '${fix.id}' takes no principal.`);
  const picked = requirePrincipal(
    state,
    to ?? fail('INVALID', `Name the ${fix.pick} for the fix '${fix.id}' in 'to'.`),
  );
  if (fix.pick === 'group' && picked.kind !== 'GROUP') fail('INVALID', `${picked.name} is not a group.`);
  if (!picked.active) fail('INVALID', `${picked.name} is deactivated.`);
  return withPick(fix, picked.name);
}

function sqlOf(commands: readonly FixCommand[]): string | null {
  if (commands.some(({ type }) => type === 'removeGrant')) return null;
  return commands.map((command) => `${printCommand(command)};`).join('\n');
}

async function impactOn(draft: Draft, finding: Finding, detail: DetailRequest): Promise<Preview> {
  const preview = await previewOf(draft, detail);
  return { ...preview, warnings: [...stillBroken(draft.state, draft.now, finding), ...preview.warnings] };
}

export async function fixFinding(caller: Caller, input: z.output<typeof fixInput>): Promise<FixReply> {
  const { key, dryRun, digest } = input;
  const plan = async (draft: Draft, viewer: Viewer, finding: Finding): Promise<Omit<FixReply, keyof WriteReply>> => {
    const { fixes } = accountOf(viewer, finding);
    const fix =
      fixes.find(({ id }) => id === input.fix) ??
      fail('NOT_APPLICABLE', `The fixes of this finding are: ${fixes.map(({ id }) => id).join(', ')}.`);
    enforce(fix.refusal);
    const commands = commandsOf(viewer.state, fix, input.to);
    await runCommands(draft, commands);
    if (digest !== undefined) await requireImpact(draft, digest);
    return { commands, sql: sqlOf(commands), ...(dryRun && { impact: await impactOn(draft, finding, input) }) };
  };
  const written = await writeOn(caller, key, plan, {
    dryRun,
    reason: `Fixed the finding ${key}`,
  });
  return { ...(await replyOf(caller, written)), ...written.result };
}
